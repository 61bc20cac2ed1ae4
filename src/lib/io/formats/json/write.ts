import { isNumeric, type Column, type Value } from '$lib/core/values/value';
import type { Batch } from '$lib/table/batch';
import { textPieces } from '../text-pieces';

/** An array with an object for each row, in pieces. A number is written with every one of its digits. */
export function writeJson(columns: readonly Column[], batches: Iterable<Batch>): Generator<string> {
  const fields = columns.map((column) => {
    const key = `${JSON.stringify(column.name)}:`;
    return isNumeric(column) ? (value: Value) => `${key}${value}` : (value: Value) => key + JSON.stringify(value);
  });
  const row = (texts: readonly string[], index: number): string => `${index > 0 ? ',' : ''}\n{${texts.join(',')}}`;
  return textPieces(batches, { start: '[', fields, row, end: '\n]\n' });
}
