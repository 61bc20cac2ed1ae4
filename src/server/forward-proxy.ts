import type { LookupAddress } from 'node:dns';
import { EnvHttpProxyAgent, Pool, type Agent, type Dispatcher } from 'undici';
import { CallError } from '$lib/io/http/transport';
import { bareHostname, type AllowList } from './allow-list';
import { connectFailure, type Network } from './connection';

/** The proxies through which an office reaches the internet, by protocol, and the hosts that are called without them. */
export interface ForwardProxies {
  'http:'?: string;
  'https:'?: string;
  noProxy?: string;
}

/** As in curl, the lower-case name wins, and an address with no scheme is http. */
export function forwardProxiesIn(env: NodeJS.ProcessEnv): ForwardProxies {
  const read = (name: string): string | undefined => (env[name.toLowerCase()] || env[name])?.trim() || undefined;
  const address = (name: string): string | undefined => read(name)?.replace(/^(?![a-z\d]+:\/\/)/i, 'http://');
  return { 'http:': address('HTTP_PROXY'), 'https:': address('HTTPS_PROXY'), noProxy: read('NO_PROXY') };
}

interface Route {
  protocol: 'http:' | 'https:';
  proxy: string;
  noProxy?: string;
  network: Network;
  allowed?: AllowList;
}

/** An agent for one protocol's calls. Those that NO_PROXY names go by `options.connect`. */
export function forwardingAgent(route: Route, options: Agent.Options): Dispatcher {
  const { protocol, proxy, noProxy = '', allowed } = route;
  // The variable may hold a password, so it is not quoted.
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy))
    throw new CallError('badForwardProxy', '', protocol === 'http:' ? 'HTTP_PROXY' : 'HTTPS_PROXY');
  const { pipelining, maxHeaderSize } = options;
  return new EnvHttpProxyAgent({
    ...options,
    httpProxy: proxy,
    httpsProxy: '',
    noProxy,
    // Many proxies open tunnels only for https. But only a tunnel can go to the very address that was checked.
    proxyTunnel: allowed !== undefined,
    factory: (origin, given) => new Pool(origin, { ...given, pipelining, maxHeaderSize }),
    clientFactory: (origin, given) => tunneller(new Pool(origin, given), origin.origin, route)
  });
}

/** The connection to a proxy, with each CONNECT checked before it is sent, and its failure named. */
function tunneller(pool: Pool, proxyOrigin: string, route: Route): Pool {
  const send = pool.connect.bind(pool);
  const connect = async (options: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> => {
    const url = new URL(`${route.protocol}//${options.path}`);
    const path = (await checkedTarget(url, route)) ?? options.path;
    const opened = await send({ ...options, path }).catch((error) =>
      Promise.reject(connectFailure(error, proxyOrigin))
    );
    const { statusCode, socket } = opened;
    if (statusCode === 200) return opened;
    socket.on('error', () => undefined).destroy();
    throw statusCode >= 500
      ? new CallError('connect', url.origin, `${proxyOrigin}: ${statusCode}`)
      : new CallError('forwardProxy', url.origin, `${proxyOrigin}: ${statusCode}`);
  };
  return Object.assign(pool, { connect });
}

/**
 * Applies the list's rules for addresses. Plain http then goes to the checked address, which this gives. An https
 * tunnel is asked for by name, which an office filters by and may alone resolve: the certificate shows who answers.
 */
async function checkedTarget(url: URL, { network, allowed }: Route): Promise<string | undefined> {
  if (!allowed) return undefined;
  const secure = url.protocol === 'https:';
  const addresses: LookupAddress[] = await network
    .resolve(bareHostname(url))
    .catch((error) => (secure ? [] : Promise.reject(connectFailure(error, url.origin))));
  for (const { address } of addresses) allowed.checkAddress(url, address);
  if (secure) return undefined;
  const { address, family } = addresses.find((each) => each.family === 4) ?? addresses[0];
  return `${family === 6 ? `[${address}]` : address}:${url.port || 80}`;
}
