import { errors } from 'undici';
import { CallError, type Call, type Reply, type Transport } from '$lib/transport/transport';
import type { AllowList } from './allow-list';
import { ACCEPTED_ENCODINGS, unpackedBody } from './body';
import { checkedAgent, codeOf, systemNetwork, type Network } from './connection';

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const DEFAULT_HEADERS = { accept: '*/*', 'accept-encoding': ACCEPTED_ENCODINGS, 'user-agent': 'Loadbook' };
const NEVER_SENT =
  /^(accept-encoding|cookie2?|host|connection|keep-alive|content-length|transfer-encoding|te|trailer|upgrade|expect|proxy-.*)$/i;
/** Any other header may be a credential, so only these follow a redirect to another origin. */
const HARMLESS = /^(accept|accept-language|content-type|soapaction|user-agent)$/i;

export interface UpstreamOptions {
  /** Origins whose requests go to another origin. */
  routes: ReadonlyMap<string, string>;
  /** The proxy's list. The command line has none: its user chose the notebook. */
  allowed?: AllowList;
  network?: Network;
}

/** Calls services from Node, for the proxy and for `loadbook run`. */
export function upstreamTransport({
  routes,
  allowed,
  network = systemNetwork
}: UpstreamOptions): Transport & { close(): Promise<void> } {
  const [pooled, fresh] = [checkedAgent(network, allowed, true), checkedAgent(network, allowed, false)];

  const hop = async ({ url, method, headers, body }: Call, signal: AbortSignal, once?: boolean): Promise<Reply> => {
    const named = new URL(url);
    allowed?.checkOrigin(named);
    try {
      const response = await (once ? fresh : pooled).request({
        origin: routes.get(named.origin) ?? named.origin,
        path: `${named.pathname}${named.search}`,
        method,
        headers: { ...DEFAULT_HEADERS, ...only(headers, (name) => !NEVER_SENT.test(name)) },
        body,
        signal
      });
      const received = Object.fromEntries(
        Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(', ')])
      );
      return {
        status: response.statusCode,
        headers: only(received, (name) => !name.startsWith('set-cookie')),
        bytes: await unpackedBody(response.body, received['content-encoding'], named.origin)
      };
    } catch (error) {
      if (error instanceof CallError || signal.aborted) throw error;
      if (error instanceof errors.InvalidArgumentError) throw new CallError('invalid', named.origin, error.message);
      throw new CallError('dropped', named.origin, codeOf(error));
    }
  };

  return {
    paced: true,
    close: async () => void (await Promise.all([pooled.destroy(), fresh.destroy()])),
    async send(first, signal, once) {
      let [call, reply] = [first, await hop(first, signal, once)];
      for (let count = 1; REDIRECTS.has(reply.status) && reply.headers.location; count++) {
        call = redirected(call, reply, count);
        reply = await hop(call, signal, once).catch((error) => {
          // The first server did get the call, so it is no longer known to be unsent.
          throw error instanceof CallError && error.kind === 'connect'
            ? new CallError('dropped', error.origin, error.detail)
            : error;
        });
      }
      return call === first ? reply : { ...reply, redirected: true };
    }
  };
}

function redirected(call: Call, { status, headers: { location } }: Reply, count: number): Call {
  const { origin } = new URL(call.url);
  const url = URL.canParse(location, call.url) ? new URL(location, call.url) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || count > MAX_REDIRECTS)
    throw new CallError('redirect', origin, location);
  const becomesGet = status === 303 ? call.method !== 'HEAD' : status < 303 && call.method === 'POST';
  const headers = only(
    call.headers,
    (name) => (url.origin === origin || HARMLESS.test(name)) && !(becomesGet && name === 'content-type')
  );
  return becomesGet ? { url: url.href, method: 'GET', headers } : { ...call, url: url.href, headers };
}

function only(headers: Record<string, string>, keep: (name: string) => boolean): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => keep(name)));
}
