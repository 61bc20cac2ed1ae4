import * as z from 'zod';
import { escapeUrl, withQuery } from '../formats/template';
import { base64 } from '$lib/core/base64';
import { fail } from '$lib/core/error';
import { because } from '$lib/core/documents/schema';
import { utf8 } from './secrets/mask';
import { MASK, SECRET_NAME } from './secrets/secret';
import { checkedHeader, type HttpRequest } from './transport';

export const secretName = z.string().regex(SECRET_NAME, because('secret.badName'));

const secret = secretName;
const name = z.string().min(1);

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
  })
]);

export type Auth = z.output<typeof authSchema>;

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
  return auth ? withSecret(call, auth, MASK, now) : call;
}

/** The call as it is sent. With the real value it must go nowhere but to a transport. */
export async function withSecret(call: HttpRequest, auth: Auth, value: string, now: number): Promise<HttpRequest> {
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
