import * as z from 'zod';
import { escapeUrl, withQuery } from '../formats/template';
import { base64 } from '$lib/core/base64';
import { fail } from '$lib/core/error';
import { because, scalarText } from '$lib/core/documents/schema';
import { utf8 } from './secrets/mask';
import { MASK, originOf, SECRET_NAME } from './secrets/secret';
import { checkedHeader, type HttpRequest } from './transport';

export const secretName = z.string().regex(SECRET_NAME, because('secret.badName'));

const secret = secretName;
const name = z.string().min(1);

const url = z.string().refine((text) => /^https?:\/\/[^{}@]*$/i.test(text) && originOf(text), because('login.badUrl'));
const oauth = { url, clientId: name, scope: z.string().optional(), prefix: z.string().optional(), secret };

export const authSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('bearer'), secret }),
  z.strictObject({ kind: z.literal('basic'), user: z.string().optional(), secret }),
  z.strictObject({ kind: z.literal('header'), name, prefix: z.string().optional(), secret }),
  z.strictObject({ kind: z.literal('query'), name, secret }),
  z.strictObject({ kind: z.literal('path'), secret }),
  z.strictObject({
    kind: z.literal('wsse'),
    user: name,
    digest: z.boolean().default(false),
    timestamp: z.boolean().optional(),
    secret
  }),
  z.strictObject({ kind: z.literal('clientCredentials'), ...oauth, audience: z.string().optional() }),
  z.strictObject({ kind: z.literal('refreshToken'), ...oauth, clientSecret: secret.optional() }),
  z.strictObject({
    kind: z.literal('login'),
    url,
    method: z
      .string()
      .toUpperCase()
      .pipe(z.enum(['GET', 'POST']))
      .optional(),
    headers: z.record(z.string(), scalarText).optional(),
    body: z.string().optional(),
    user: z.string().optional(),
    secret,
    token: name.optional(),
    header: name.optional(),
    prefix: z.string().optional(),
    query: name.optional()
  })
]);

export type Auth = z.output<typeof authSchema>;

export type LoginCall = Extract<Auth, { kind: 'login' }>;
/** Its secret goes to another address, in exchange for a token or cookies. */
export type LoginAuth = Extract<Auth, { url: string }>;
/** Its secret goes with each call. */
export type StaticAuth = Exclude<Auth, LoginAuth>;

export function isLogin(auth: Auth | undefined): auth is LoginAuth {
  return auth !== undefined && 'url' in auth;
}

/** How a login's token, by its name as a secret, goes with a call. Undefined where the login gives only cookies. */
export function tokenAuth(auth: LoginAuth, secret: string): StaticAuth | undefined {
  const { token, header, query }: Partial<LoginCall> = auth.kind === 'login' ? auth : { token: 'access_token' };
  if (token === undefined) return undefined;
  if (query) return { kind: 'query', name: query, secret };
  return { kind: 'header', name: header ?? 'Authorization', prefix: auth.prefix ?? (header ? '' : 'Bearer'), secret };
}

/** The names of the secrets that a call takes along. */
export function secretsIn({ secretBody }: HttpRequest, auth: Auth | undefined): string[] {
  return [...(auth ? [auth.secret] : []), ...(secretBody?.secrets ?? [])];
}

/** The call as it is shown: stars where the secret will go. */
export function withMask(
  { secretBody: _, ...call }: HttpRequest,
  auth: Auth | undefined,
  now: number
): Promise<HttpRequest> | HttpRequest {
  if (auth?.kind === 'basic') return withHeader(call, 'authorization', `Basic ${MASK}`);
  const placed = isLogin(auth) ? tokenAuth(auth, auth.secret) : auth;
  return placed ? withSecret(call, placed, MASK, now) : call;
}

/** The call as it is sent. With the real value it must go nowhere but to a transport. */
export async function withSecret(
  call: HttpRequest,
  auth: StaticAuth,
  value: string,
  now: number
): Promise<HttpRequest> {
  switch (auth.kind) {
    case 'bearer':
      return withHeader(call, 'authorization', `Bearer ${value}`);
    case 'basic':
      return withHeader(call, 'authorization', `Basic ${base64(utf8(basicPair(auth.user, value)))}`);
    case 'header':
      return withHeader(call, auth.name, auth.prefix ? `${auth.prefix.trim()} ${value}` : value);
    case 'query':
      return { ...call, url: withQuery(call.url, auth.name, value) };
    case 'path': {
      // The cell writes stars in the address, and a next link that echoed the secret has stars there too.
      const url = new URL(call.url);
      const written = escapeUrl(value).replaceAll('%2F', '/').replaceAll('%3A', ':');
      url.pathname = url.pathname.replace(/\*{3,}/, () => written);
      return { ...call, url: url.href };
    }
    case 'wsse': {
      const { withSecurity } = await import('./ws-security');
      return { ...call, body: await withSecurity(call.body ?? fail('secret.needsEnvelope'), auth, value, now) };
    }
  }
}

/** With no user, the secret is the user, or both halves with their colon: some services take a key that way. */
export function basicPair(user: string | undefined, value: string): string {
  if (user) return `${user}:${value}`;
  return value.includes(':') ? value : `${value}:`;
}

function withHeader(call: HttpRequest, name: string, value: string): HttpRequest {
  return { ...call, headers: { ...call.headers, ...Object.fromEntries([checkedHeader([name, value])]) } };
}
