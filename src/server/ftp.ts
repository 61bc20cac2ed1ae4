import { Writable } from 'node:stream';
import { MAX_BYTES, MAX_MEGABYTES } from '$lib/formats/content';
import { excerpt } from '$lib/messages/message';
import { CallError, type Call, type Reply } from '$lib/transport/transport';
import type { AllowList } from './allow-list';
import { codeOf, type Network } from './connection';

interface Way {
  /** The origin to connect to, which a route may have changed. */
  server: string;
  network: Network;
  allowed?: AllowList;
}

/** Downloads one file. The login is the call's Basic authorization, else anonymous. */
export async function ftpFile(call: Call, signal: AbortSignal, { server, network, allowed }: Way): Promise<Reply> {
  const { origin, pathname } = new URL(call.url);
  const path = filePath(pathname);
  const [, user, password] = /^([^:]*):([^]*)$/.exec(login(call)) ?? [];
  if (call.method !== 'GET' || path === undefined || /\p{Cc}/u.test(`${path}${user}${password}`))
    throw new CallError('invalid', origin, `${call.method} ${pathname}`);

  const { Client, FTPError } = await import('basic-ftp');
  // Otherwise a server could name any other host for the data connection.
  const client = new Client(0, { allowSeparateTransferHost: false });
  const close = (): void => client.close();
  signal.addEventListener('abort', close);
  const chunks: Buffer[] = [];
  let size = 0;
  const sink = new Writable({
    write(chunk: Buffer, _, done) {
      chunks.push(chunk);
      done((size += chunk.length) > MAX_BYTES ? new Error() : undefined);
    }
  });
  try {
    const url = new URL(server);
    const [{ address }] = await network
      .resolve(url.hostname.replace(/^\[|\]$/g, ''))
      .then((addresses) => addresses.toSorted((a, b) => a.family - b.family));
    allowed?.checkAddress(url, address);
    signal.throwIfAborted();
    await client.access({ host: address, port: Number(url.port || 21), user, password });
    await client.downloadTo(sink, path);
    return { status: 200, headers: {}, bytes: new Uint8Array(Buffer.concat(chunks)) };
  } catch (error) {
    if (error instanceof CallError || signal.aborted) throw error;
    if (size > MAX_BYTES) throw new CallError('tooLarge', origin, String(MAX_MEGABYTES));
    if (!(error instanceof FTPError)) throw new CallError(size > 0 ? 'dropped' : 'connect', origin, codeOf(error));
    // In FTP a code of 4xx means "try again", and 5xx "do not".
    throw new CallError(error.code < 500 ? 'dropped' : 'ftp', origin, excerpt(error.message, 200));
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

function login({ headers: { authorization = '' } }: Call): string {
  return Buffer.from(/^Basic (.*)$/.exec(authorization)?.[1] ?? '', 'base64').toString();
}

/** As in RFC 1738, the path starts in the user's own folder; `//` starts it at the root. */
function filePath(pathname: string): string | undefined {
  try {
    return pathname.endsWith('/') ? undefined : decodeURIComponent(pathname.slice(1));
  } catch {
    return undefined;
  }
}
