import { excerpt } from '$lib/messages/message';
import type { Values } from './value';

/** Parameters as a log shows them: `FROM = 2024-01-01, TO = 2024-01-31`. */
export function describeParameters(values: Values): string {
  return Object.entries(values)
    .map(([name, value]) => `${name} = ${excerpt(String(value))}`)
    .join(', ');
}
