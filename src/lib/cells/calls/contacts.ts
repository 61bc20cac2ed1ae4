import type { Contact } from '../spec';
import type { CallKeys } from './keys';

/** The secrets that a cell sends, each once. */
export function secretNames({ auth, params }: Pick<CallKeys, 'auth' | 'params'>): string[] {
  return [...new Set([auth, ...Object.values(params)].flatMap((each) => each?.secret ?? []))];
}

export function contactOfCall(call: Pick<CallKeys, 'url' | 'auth' | 'params'>, way: Contact['way']): Contact {
  const secrets = secretNames(call);
  return { place: new URL(call.url).origin, way, ...(secrets.length > 0 && { secrets }) };
}
