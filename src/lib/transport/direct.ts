import { CallError, readBody, type Call, type Transport } from './transport';

const PRIVATELY: RequestInit = { credentials: 'omit', cache: 'no-store', referrerPolicy: 'no-referrer' };

/** The browser's own fetch, for services that allow CORS. `appOrigin` goes into the advice when one does not. */
export function directTransport(appOrigin: string): Transport {
  const readable = new Set<string>();
  return {
    paced: true,
    async send(call, signal) {
      const { origin } = new URL(call.url);
      try {
        const response = await fetch(call.url, {
          ...PRIVATELY,
          method: call.method,
          headers: call.headers,
          body: call.body,
          signal
        });
        readable.add(origin);
        const bytes = await readBody(response.body, origin);
        const { status, headers, redirected } = response;
        return { status, headers: Object.fromEntries(headers), bytes, ...(redirected && { redirected }) };
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
        if (readable.has(origin)) throw new CallError('dropped', origin, error.message);
        throw new CallError((await refusesCors(call, signal)) ? 'cors' : 'blocked', origin, appOrigin);
      }
    }
  };
}

/** A browser reports CORS and a dead network alike. A service that answers only a HEAD that asks to read nothing is up. */
async function refusesCors({ url }: Call, signal: AbortSignal): Promise<boolean> {
  const answers = (mode: RequestMode): Promise<boolean> =>
    fetch(url, { ...PRIVATELY, method: 'HEAD', mode, signal }).then(
      () => true,
      () => false
    );
  return !(await answers('cors')) && (await answers('no-cors'));
}
