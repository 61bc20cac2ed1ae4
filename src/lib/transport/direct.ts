import { CallError, readBody, type Call, type Transport } from './transport';

const PRIVATELY: RequestInit = { credentials: 'omit', cache: 'no-store', referrerPolicy: 'no-referrer' };

/** The browser's own fetch, for services that allow CORS. `appOrigin` goes into the advice when one does not. */
export function directTransport(appOrigin: string): Transport {
  const readable = new Set<string>();
  return {
    paced: true,
    async send(call, signal) {
      const { origin, protocol } = new URL(call.url);
      if (protocol === 'ftp:') throw new CallError('ftpDirect', origin);
      try {
        const response = await fetch(call.url, {
          ...PRIVATELY,
          method: call.method,
          headers: call.headers,
          body: call.body,
          // A browser does not tell where a redirect leads before it has followed it.
          redirect: call.confined ? 'manual' : 'follow',
          signal
        });
        readable.add(origin);
        if (response.type === 'opaqueredirect') throw new CallError('secretRedirect', origin);
        const bytes = await readBody(response.body, origin);
        const { status, headers, redirected, url, type } = response;
        return {
          status,
          headers: Object.fromEntries(headers),
          bytes,
          ...(redirected && { redirected, url }),
          ...(type === 'cors' && { headersHidden: true })
        };
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
        if (readable.has(origin)) throw new CallError('dropped', origin, error.message);
        throw new CallError((await refusesCors(call, signal)) ? 'cors' : 'blocked', origin, appOrigin);
      }
    }
  };
}

/** A browser reports CORS and a dead network alike. A service that answers only a HEAD that asks to read nothing is up. */
async function refusesCors({ url, confined }: Call, signal: AbortSignal): Promise<boolean> {
  const answers = (mode: RequestMode): Promise<boolean> =>
    fetch(confined ? new URL(url).origin : url, { ...PRIVATELY, method: 'HEAD', mode, signal }).then(
      () => true,
      () => false
    );
  return !(await answers('cors')) && (await answers('no-cors'));
}
