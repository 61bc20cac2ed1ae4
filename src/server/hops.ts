import { isAmbiguousRedirect, lost, only, redirected, redirects } from '$lib/io/http/redirect';
import { CookieJar, type Cookie } from '$lib/io/http/session/cookie-jar';
import type { HttpRequest, HttpResponse } from '$lib/io/http/transport';

const NEVER_SENT =
  /^(accept-encoding|cookie2?|host|connection|keep-alive|content-length|transfer-encoding|te|trailer|upgrade|expect|proxy-.*|x-loadbook-call)$/i;

/** Whether HTTP marks the end of the body. If not, the body ends wherever the connection closes. */
export function isFramed(headers: HttpResponse['headers']): boolean {
  return 'content-length' in headers || /chunked\s*$/i.test(headers['transfer-encoding'] ?? '');
}

/** One request's reply, with its Set-Cookie headers apart, since they cannot be joined by commas. */
export type HopResponse = HttpResponse & { setCookie: readonly string[] };

/**
 * Makes a call and follows its redirects. Each hop gets the cookies of its own origin: the call's, and those that
 * earlier hops set. None is kept here afterwards. `hop` makes one request, and checks its origin.
 */
export async function followHops(
  { cookies: given = [], ...first }: HttpRequest,
  hop: (call: HttpRequest) => Promise<HopResponse>
): Promise<HttpResponse> {
  const { origin } = new URL(first.url);
  const jar = new CookieJar();
  jar.store(given);
  const cookies: Cookie[] = [];
  const send = async (call: HttpRequest): Promise<HttpResponse> => {
    const url = new URL(call.url);
    const own = jar.of(url.origin);
    const cookie = own.length > 0 && (await import('./cookies')).cookieHeader(own, url);
    const written = only(call.headers, (name) => !NEVER_SENT.test(name));
    const headers = { accept: '*/*', 'user-agent': 'Loadbook', ...written, ...(cookie && { cookie }) };
    const { setCookie, ...reply } = await hop({ ...call, headers });
    const set = setCookie.length > 0 ? (await import('./cookies')).parseCookies(setCookie, url) : [];
    jar.store(set);
    cookies.push(...set);
    return reply;
  };

  let [call, reply]: [HttpRequest, HttpResponse] = [first, await send(first)];
  for (let count = 1; redirects(reply) && !isAmbiguousRedirect(call, reply); count++) {
    const next = redirected(call, reply, count);
    if (first.confined && new URL(next.url).origin !== origin) break;
    call = next;
    reply = await send(call).catch(lost);
  }
  const headers = only(reply.headers, (name) => !name.startsWith('set-cookie'));
  return {
    ...reply,
    headers,
    ...(cookies.length > 0 && { cookies }),
    ...(call !== first && { redirected: true, url: call.url })
  };
}
