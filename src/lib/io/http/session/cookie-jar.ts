import type { Secret } from '../secrets/secret';

/** What browsers must keep at least. Beyond it the oldest go. */
const MAX_COOKIES = 50;
/** The `sid` of `businessId` or `statusId` is none. */
const CREDENTIAL_NAME = /sess|(?<![a-z]{2}[su])sid(?![a-z])|auth(?!or(?!i[sz]))|token|jwt|ticket/i;
/** A mail address, words, a date, a number or a short word. */
const READABLE = /[@\s]|^\d{4}-\d\d-\d\d|^[^a-z]*$|^\D{0,19}$/i;

/** It goes back only to the origin that set it, whatever its Domain says. */
export interface Cookie {
  origin: string;
  name: string;
  value: string;
  path: string;
  /** In milliseconds, by the clock of the transport that read it. 0 deletes the cookie. */
  expires?: number;
  httpOnly?: boolean;
}

/** Holds cookies for the transport, which parses them and picks those that fit each address. */
export class CookieJar {
  readonly #byOrigin = new Map<string, Cookie[]>();

  /** `shared` gets a copy of each cookie that is stored. */
  constructor(readonly shared?: CookieJar) {}

  of(origin: string): readonly Cookie[] {
    return this.#byOrigin.get(origin) ?? [];
  }

  store(cookies: readonly Cookie[]): void {
    for (const cookie of cookies) {
      const before = this.of(cookie.origin).find(({ name, path }) => name === cookie.name && path === cookie.path);
      const others = this.of(cookie.origin).filter((each) => each !== before);
      if (before?.value === cookie.value && secretOfCookie.has(before))
        secretOfCookie.set(cookie, secretOfCookie.get(before)!);
      this.#byOrigin.set(cookie.origin, cookie.expires === 0 ? others : [...others, cookie].slice(-MAX_COOKIES));
    }
    this.shared?.store(cookies);
  }
}

/** A masker compiles each secret's patterns once, and knows a secret by its identity. */
const secretOfCookie = new WeakMap<Cookie, Secret>();

/**
 * The cookies that may be credentials, to be masked in replies. A cookie such as `currency=USD` or `day=2025-01-31`
 * is left alone: stars in its place would spoil the data. `isVisitor` says that no secret may go to the origin, and
 * then `HttpOnly` alone is no sign.
 */
export function credentialsAmong(cookies: readonly Cookie[], isVisitor: boolean): Secret[] {
  const credentials = cookies.filter((cookie) => isCredential(cookie, isVisitor));
  return credentials.map((cookie) => {
    const { name, value, origin } = cookie;
    if (!secretOfCookie.has(cookie)) secretOfCookie.set(cookie, { name, value: decoded(value), origins: [origin] });
    return secretOfCookie.get(cookie)!;
  });
}

function isCredential({ name, value, httpOnly }: Cookie, isVisitor: boolean): boolean {
  const shortest = CREDENTIAL_NAME.test(name) ? 8 : httpOnly && !isVisitor ? 16 : Infinity;
  return value.length >= shortest && !READABLE.test(decoded(value));
}

/** A masker finds the escaped forms of a value by itself. */
function decoded(value: string): string {
  return value
    .replace(/^"(.*)"$/, '$1')
    .replace(/%([2-7][\da-f])/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}
