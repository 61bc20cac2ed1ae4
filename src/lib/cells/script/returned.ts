import { excerpt } from '$lib/messages/message';
import { decimal, wholeNumber } from '$lib/core/values/decimal';
import { fail } from '$lib/core/error';
import { valueReader } from '$lib/core/values/read-value';
import { isNumeric, typeName, type Column, type Value } from '$lib/core/values/value';
import type { Returned } from './procedure';

/** A JavaScript number of more digits than this has been rounded, unless it is a safe integer. */
const FLOAT_DIGITS = 15;

/** Checks what a script gives for a column. `references` are the row ids that it was given for the same table. */
export function returnedReader(
  column: Column,
  timeZone: string,
  references: ReadonlySet<Value>
): (value: Returned) => Value {
  const { type } = column;
  const readInstant = valueReader({ type: 'datetime' }, timeZone);
  const readDay = valueReader({ type: 'date' }, timeZone);
  return (value) => {
    if (value === null || value === '') return null;
    const [kind, text] = typeof value === 'object' ? value : [typeof value, String(value)];
    if (kind === 'number' && type !== 'reference' && !isExact(text)) fail('script.float', { value: text });
    if (type === 'text' && kind !== 'other') return text;
    if (type === 'boolean' && kind === 'boolean') return value as boolean;
    if (type === 'reference' && kind === 'number' && references.has(Number(text))) return Number(text);
    if (type === 'date' && kind === 'string' && /^\d{4}-\d\d-\d\d$/.test(text)) return readDay(text);
    if (type === 'datetime' && /^\d{4}-\d\d-\d\dT/.test(text)) return readInstant(text);
    if (isNumeric(column) && kind !== 'other') return type === 'integer' ? wholeNumber(decimal(text)) : decimal(text);
    return fail('script.wrongType', { value: excerpt(text), type: typeName(column) });
  };
}

function isExact(text: string): boolean {
  const number = Number(text);
  if (Number.isInteger(number)) return Number.isSafeInteger(number);
  return Number.isFinite(number) && Number(number.toPrecision(FLOAT_DIGITS)) === number;
}
