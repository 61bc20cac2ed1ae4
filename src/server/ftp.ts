import type { LookupAddress } from 'node:dns';
import { isIP } from 'node:net';
import { PassThrough } from 'node:stream';
import type { Client } from 'basic-ftp';
import { excerpt } from '$lib/messages/message';
import { CallError, type HttpRequest, type HttpResponse } from '$lib/io/http/transport';
import { isLoopback, type AllowList } from './allow-list';
import { collected } from './body';
import { codeOf, type Network } from './connection';
import type { Lease } from './memory-budget';

interface Way {
  /** The origin to connect to, which a route may have changed. */
  server: string;
  network: Network;
  allowed?: AllowList;
  /** The operator has said that this server is called without TLS. */
  plain: boolean;
  lease?: Lease;
}

interface Located {
  host: string;
  port: string;
  found: LookupAddress;
}

/**
 * Downloads one file. The login is the call's Basic authorization, else anonymous. Where TLS with a valid certificate
 * cannot be had, a password goes on in clear only to this machine.
 */
export async function ftpFile(call: HttpRequest, signal: AbortSignal, way: Way): Promise<HttpResponse> {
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
  const data = new PassThrough();
  let downloading = false;
  try {
    const server = await locate(way);
    await connect(client, server, way.network, signal);
    const refusal = way.plain ? undefined : await startTls(client, server.host, origin);
    if (refusal && password !== undefined && !isLoopback(server.found.address)) throw refusal;
    if (refusal && client.closed) await connect(client, server, way.network, signal);
    // A user's name or password may be outside ASCII.
    await client.sendIgnoringError('OPTS UTF8 ON');
    await client.login(user, password);
    await client.useDefaultSettings();
    downloading = true;
    const [bytes] = await Promise.all([collected(data, origin, way.lease), client.downloadTo(data, path)]);
    return { status: 200, headers: {}, bytes };
  } catch (error) {
    if (error instanceof CallError || signal.aborted) throw error;
    if (!(error instanceof FTPError)) throw new CallError(downloading ? 'dropped' : 'connect', origin, codeOf(error));
    // In FTP a code of 4xx means "try again", and 5xx "do not".
    throw new CallError(error.code < 500 ? 'dropped' : 'ftp', origin, excerpt(error.message, 200));
  } finally {
    signal.removeEventListener('abort', close);
    close();
    data.destroy();
  }
}

async function locate({ server, network, allowed }: Way): Promise<Located> {
  const url = new URL(server);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const [found] = (await network.resolve(host)).toSorted((a, b) => a.family - b.family);
  allowed?.checkAddress(url, found.address);
  return { host, port: url.port || '21', found };
}

/** Connects to the very address that was checked, and waits for the server's welcome. */
async function connect(
  client: Client,
  { host, port, found }: Located,
  network: Network,
  signal: AbortSignal
): Promise<void> {
  const { FTPError } = await import('basic-ftp');
  signal.throwIfAborted();
  client.ftp.socket = await network.connect({ protocol: 'ftp:', hostname: host, port }, [found]);
  signal.throwIfAborted();
  await client.ftp.handle(undefined, (welcome, task) => {
    if (welcome instanceof Error) task.reject(welcome);
    else if (welcome.code >= 200 && welcome.code < 300) task.resolve(welcome);
    else task.reject(new FTPError(welcome));
  });
}

/** Gives the reason if there is to be no TLS. A handshake that fails closes the client. */
async function startTls(client: Client, host: string, origin: string): Promise<CallError | undefined> {
  const { FTPError } = await import('basic-ftp');
  try {
    await client.useTLS({ host, servername: isIP(host) ? undefined : host });
    return undefined;
  } catch (error) {
    if (error instanceof FTPError) return new CallError('ftpClear', origin);
    // A connection that merely broke is worth another attempt.
    return new CallError(codeOf(error) === 'ECONNRESET' ? 'connect' : 'ftpTls', origin, codeOf(error));
  }
}

function login({ headers: { authorization = '' } }: HttpRequest): string {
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
