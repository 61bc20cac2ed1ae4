import { isNumeric, type Column, type Row, type Value } from '$lib/core/values/value';

const ROWS_IN_CHUNK = 2000;

/** An array with an object for each row, in pieces. A number is written with every one of its digits. */
export function* writeJson(columns: readonly Column[], rows: Iterable<Row>): Generator<string> {
  const writers = columns.map((column) => {
    const key = `${JSON.stringify(column.name)}:`;
    return isNumeric(column) ? (value: Value) => `${key}${value}` : (value: Value) => key + JSON.stringify(value);
  });
  let chunk = '[';
  let count = 0;
  for (const row of rows) {
    chunk += `${count > 0 ? ',' : ''}\n{${row.map((value, at) => writers[at](value)).join(',')}}`;
    if (++count % ROWS_IN_CHUNK === 0) {
      yield chunk;
      chunk = '';
    }
  }
  yield `${chunk}\n]\n`;
}
