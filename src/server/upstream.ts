import { fetch } from 'undici';
import { CallError, readBody, type Call, type Reply, type Transport } from '$lib/transport/transport';
import type { AllowList } from './allow-list';
import { checkedAgent, codeOf, systemNetwork, type Network } from './connection';

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const NEVER_SENT =
  /^(cookie2?|host|connection|keep-alive|content-length|transfer-encoding|te|trailer|upgrade|expect|proxy-.*)$/i;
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
    const target = `${routes.get(named.origin) ?? named.origin}${named.pathname}${named.search}`;
    try {
      const response = await fetch(target, {
        method,
        headers: only(headers, (name) => !NEVER_SENT.test(name)),
        body,
        signal,
        dispatcher: once ? fresh : pooled,
        redirect: 'manual'
      });
      const bytes = await readBody(response.body as ReadableStream<Uint8Array> | null, named.origin);
      return {
        status: response.status,
        headers: only(Object.fromEntries(response.headers), (name) => !name.startsWith('set-cookie')),
        bytes
      };
    } catch (error) {
      const { cause } = error as Error;
      if (!(error instanceof TypeError)) throw error;
      if (cause instanceof CallError) throw cause;
      // Fetch gives a cause for what happens on the network, and refuses some calls before they reach it.
      const refused = !cause || codeOf(cause) === 'bad port';
      throw new CallError(refused ? 'invalid' : 'dropped', named.origin, codeOf(cause ?? error));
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
