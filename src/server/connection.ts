import { lookup } from 'node:dns/promises';
import type { LookupAddress } from 'node:dns';
import type { LookupFunction, Socket } from 'node:net';
import type { Agent, buildConnector } from 'undici';
import { CallError } from '$lib/io/http/transport';
import type { AllowList } from './allow-list';

/** What browsers accept. Node's own limit is 16 KB, which a long address or a service's cookies can pass. */
export const MAX_HEADER_BYTES = 256 * 1024;

const UNKNOWN_AUTHORITY = /SELF_SIGNED_CERT|^UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF_SIGNATURE)/;

/** How names are resolved and sockets opened. Tests put their own in. */
export interface Network {
  resolve(hostname: string): Promise<LookupAddress[]>;
  connect(options: buildConnector.Options, addresses: LookupAddress[]): Promise<Socket>;
}

export const systemNetwork: Network = {
  resolve: (hostname) => lookup(hostname, { all: true }),
  async connect(options, addresses) {
    // Commands that call nothing use this module too, and need not load undici.
    const { buildConnector } = await import('undici');
    return new Promise((resolve, reject) => {
      const known: LookupFunction = (_, { all }, done) =>
        all ? done(null, addresses) : done(null, addresses[0].address, addresses[0].family);
      buildConnector({ lookup: known })(options, (error, socket) => (error ? reject(error) : resolve(socket)));
    });
  }
};

/** Connects only to the very addresses that were checked, so a name cannot change between the check and its use. */
export function agentOptions(network: Network, allowed: AllowList | undefined, keepAlive: boolean): Agent.Options {
  const open = async (options: buildConnector.Options): Promise<Socket> => {
    const url = new URL(`${options.protocol}//${options.host ?? options.hostname}`);
    try {
      const addresses = await network.resolve(options.hostname);
      for (const { address } of addresses) allowed?.checkAddress(url, address);
      return await network.connect(options, addresses);
    } catch (error) {
      throw connectFailure(error, url.origin);
    }
  };
  return {
    pipelining: keepAlive ? 1 : 0,
    maxHeaderSize: MAX_HEADER_BYTES,
    connect: (options, done) =>
      void open(options).then(
        (socket) => done(null, socket),
        (error: Error) => done(error, null)
      )
  };
}

/** For an error that came before anything was sent. */
export function connectFailure(error: unknown, origin: string): CallError {
  if (error instanceof CallError) return error;
  return new CallError(UNKNOWN_AUTHORITY.test(codeOf(error)) ? 'untrusted' : 'connect', origin, codeOf(error));
}

/** Whether an error shows by itself that it came while connecting. Behind a forward proxy, nothing else tells. */
export function isConnectError(error: unknown): boolean {
  const { syscall } = error as NodeJS.ErrnoException;
  const code = codeOf(error);
  return (
    syscall === 'connect' ||
    syscall === 'getaddrinfo' ||
    /CERT|CONNECT_TIMEOUT|PRX_TLS/.test(code) ||
    UNKNOWN_AUTHORITY.test(code)
  );
}

export function codeOf(error: unknown): string {
  const { code, message } = error as { code?: unknown; message?: string };
  return typeof code === 'string' ? code : (message ?? String(error));
}
