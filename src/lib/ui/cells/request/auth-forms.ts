import { bodyFormatOf } from '$lib/io/formats/template';
import type { Auth } from '$lib/io/http/auth';

export type AuthKind = Auth['kind'] | 'none';

/** Each kind, in the order of the list, with the keys that choosing it fills in. */
export const AUTH_DRAFTS: Record<AuthKind, object> = {
  none: {},
  bearer: {},
  basic: {},
  header: { name: 'X-API-Key' },
  query: { name: 'api_key' },
  path: {},
  clientCredentials: {},
  refreshToken: {},
  login: loginKeys('json'),
  wsse: { timestamp: true }
};

export const LOGIN_WAYS = ['json', 'form', 'xml', 'basic', 'get'] as const;
export type LoginWay = (typeof LOGIN_WAYS)[number];

export interface WrittenLogin {
  method?: string;
  body?: string;
  token?: string;
  header?: string;
  query?: string;
}

export function loginWayOf({ method, body }: WrittenLogin): LoginWay {
  if (body === undefined) return /^get$/i.test(method ?? '') ? 'get' : 'basic';
  const format = bodyFormatOf({ body: String(body) });
  return format === 'text' ? 'form' : format;
}

/** The keys that change when a way is chosen. */
export function loginKeys(way: LoginWay): WrittenLogin {
  const bodies: Partial<Record<LoginWay, string>> = {
    json: '{"username": {{user}}, "password": {{secret}}}',
    form: 'username={{user}}&password={{secret}}',
    xml: '<login><username>{{user}}</username><password>{{secret}}</password></login>'
  };
  return { method: way === 'get' ? 'GET' : undefined, body: bodies[way] };
}
