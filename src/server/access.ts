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
  token: string;
}

/** Fails if the server is meant for other machines, and its token could be guessed. */
export function checkToken({ host, origins, token }: Exposure): void {
  const exposed = !isLoopback(host) || !origins.every((origin) => namesLoopback(new URL(origin).host));
  if (exposed && token.length < MIN_TOKEN_LENGTH) fail('cli.needsToken', { length: MIN_TOKEN_LENGTH });
}

/** Whether nothing shows that a request came from another machine. That is no proof, so it never stands for a token. */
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
