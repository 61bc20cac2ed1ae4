import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { fail } from '$lib/core/error';
import { isLoopback } from './allow-list';
import { MIN_TOKEN_LENGTH } from './proxy';

const FORWARDING_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip)$/;

interface Exposure {
  /** Where the server listens. */
  host: string;
  /** Every origin that it was told of. */
  origins: readonly string[];
  /** The operator's own token, which every call needs. */
  token?: string;
  /** Hears a token that was made for want of one, once, when it is first needed. */
  onToken?(token: string): void;
}

/** Gives the token that a request to the proxy needs. None is needed only while all is on this machine. */
export function tokenRule({
  host,
  origins,
  token,
  onToken
}: Exposure): (request: IncomingMessage) => string | undefined {
  const exposed = !isLoopback(host) || !origins.every((origin) => namesLoopback(new URL(origin).host));
  if (exposed && token && token.length < MIN_TOKEN_LENGTH) fail('cli.needsToken', { length: MIN_TOKEN_LENGTH });
  if (token) return () => token;
  let made: string | undefined;
  const make = (): string => {
    made = randomBytes(24).toString('hex');
    onToken?.(made);
    return made;
  };
  if (exposed) make();
  return (request) => (exposed || isForwarded(request) ? (made ?? make()) : undefined);
}

export function isLocal(request: IncomingMessage): boolean {
  return !isForwarded(request) && isLoopback(request.socket.remoteAddress ?? '');
}

/**
 * A reverse proxy on this machine connects from loopback too, but passes on the public name or says that it forwards.
 * One that does neither, as nginx by default, speaks HTTP/1.0, which no browser does.
 */
function isForwarded({ headers, httpVersion }: IncomingMessage): boolean {
  const saysSo = Object.keys(headers).some((name) => FORWARDING_HEADER.test(name));
  return saysSo || httpVersion === '1.0' || !namesLoopback(headers.host ?? '');
}

function namesLoopback(hostAndPort: string): boolean {
  return isLoopback(
    hostAndPort
      .replace(/:\d+$/, '')
      .replace(/^\[(.*)\]$/, '$1')
      .toLowerCase()
  );
}
