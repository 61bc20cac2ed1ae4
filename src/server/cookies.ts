import { Cookie as ParsedCookie, defaultPath, pathMatch } from 'tough-cookie';
import type { Cookie } from '$lib/io/http/session/cookie-jar';

/** What browsers must accept at least. */
const MAX_COOKIE_LENGTH = 4096;

/** The cookies in a reply's Set-Cookie headers. Like a browser, it passes over those that it cannot read. */
export function parseCookies(headers: readonly string[], { origin, pathname }: URL): Cookie[] {
  return headers.flatMap((header) => {
    const parsed = ParsedCookie.parse(header);
    if (!parsed || parsed.key.length + parsed.value.length > MAX_COOKIE_LENGTH) return [];
    const time = parsed.expiryTime() ?? Infinity;
    return {
      origin,
      name: parsed.key,
      value: parsed.value,
      path: parsed.path ?? defaultPath(pathname),
      ...(time < Infinity && { expires: time > Date.now() ? time : 0 }),
      ...(parsed.httpOnly && { httpOnly: true })
    };
  });
}

/** The Cookie header for an address, from its origin's cookies. Empty if none fits. */
export function cookieHeader(cookies: readonly Cookie[], { pathname }: URL): string {
  return cookies
    .filter(({ path, expires = Infinity }) => expires > Date.now() && pathMatch(pathname, path))
    .sort((a, b) => b.path.length - a.path.length)
    .map(({ name, value }) => `${name}=${value}`)
    .join('; ');
}
