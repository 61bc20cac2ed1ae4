import type { Contact } from '../spec';
import type { CallKeys } from './keys';

/** The secrets that a cell sends, each once. */
export function secretNames({ auth, params }: Pick<CallKeys, 'auth' | 'params'>): string[] {
  const client = auth?.kind === 'refreshToken' ? (auth.clientSecret ?? []) : [];
  return [...new Set([auth, ...Object.values(params)].flatMap((each) => each?.secret ?? []).concat(client))];
}

/** The call's own origin, and that of its login if it is another. */
export function contactsOfCall(call: Pick<CallKeys, 'url' | 'auth' | 'params'>, way: Contact['way']): Contact[] {
  const { auth } = call;
  const secrets = secretNames(call);
  const own = { place: new URL(call.url).origin, way, ...(secrets.length > 0 && { secrets }) };
  const place = auth && 'url' in auth ? new URL(auth.url).origin : own.place;
  return place === own.place ? [own] : [own, { place, way: 'asks', secrets: secretNames({ auth, params: {} }) }];
}
