import { isAmbiguousRedirect, lost, only, redirected, redirects } from '$lib/io/http/redirect';
import type { HttpRequest, HttpResponse } from '$lib/io/http/transport';

const NEVER_SENT =
  /^(accept-encoding|cookie2?|host|connection|keep-alive|content-length|transfer-encoding|te|trailer|upgrade|expect|proxy-.*)$/i;

/** Whether HTTP marks the end of the body. If not, the body ends wherever the connection closes. */
export function isFramed(headers: HttpResponse['headers']): boolean {
  return 'content-length' in headers || /chunked\s*$/i.test(headers['transfer-encoding'] ?? '');
}

/** Makes a call and follows its redirects, with no cookies either way. `hop` makes one request, and checks its origin. */
export async function followHops(
  first: HttpRequest,
  hop: (call: HttpRequest) => Promise<HttpResponse>
): Promise<HttpResponse> {
  const { origin } = new URL(first.url);
  const send = (call: HttpRequest): Promise<HttpResponse> =>
    hop({
      ...call,
      headers: { accept: '*/*', 'user-agent': 'Loadbook', ...only(call.headers, (name) => !NEVER_SENT.test(name)) }
    });

  let [call, reply] = [first, await send(first)];
  for (let count = 1; redirects(reply) && !isAmbiguousRedirect(call, reply); count++) {
    const next = redirected(call, reply, count);
    if (first.confined && new URL(next.url).origin !== origin) break;
    call = next;
    reply = await send(call).catch(lost);
  }
  const headers = only(reply.headers, (name) => !name.startsWith('set-cookie'));
  return { ...reply, headers, ...(call !== first && { redirected: true, url: call.url }) };
}
