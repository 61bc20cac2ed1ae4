import { message, type Message } from '$lib/messages/message';
import { decimal, divide } from '$lib/core/values/decimal';
import { isNumeric, type Value } from '$lib/core/values/value';
import { collationOf } from '../collation';
import { columnOf, type Sheet } from './sheet';
import { eachPosition } from './turns';

/** Different values are counted up to here. */
const MAX_DISTINCT = 100_000;
const LISTED = 300;

export interface ColumnSummary {
  filled: number;
  empty: number;
  /** Over `MAX_DISTINCT`, the count stops and no values are listed. */
  distinct: number;
  min: Value;
  max: Value;
  sum?: string;
  average?: string;
  /** Why a column of numbers has no sum. */
  noSum?: Message;
  /** The most frequent first. */
  values: [value: Value, count: number][];
}

/** `incomplete` is what `whyIncomplete` says of the column. */
export async function summarize(
  sheet: Sheet,
  positions: Uint32Array,
  field: string,
  incomplete?: Message
): Promise<ColumnSummary> {
  const { heading, read } = columnOf(sheet, field);
  const { compare } = collationOf(heading);
  const sum = isNumeric(heading) && !incomplete ? new Sum() : undefined;
  const counts = new Map<Value, number>();
  let [filled, min, max]: [number, Value, Value] = [0, null, null];
  await eachPosition(positions, (position) => {
    const value = read(position);
    if (value === null || value === '') return;
    if (filled++ === 0) min = max = value;
    if (compare(value, min) < 0) min = value;
    if (compare(value, max) > 0) max = value;
    if (counts.size <= MAX_DISTINCT) counts.set(value, (counts.get(value) ?? 0) + 1);
    sum?.add(value as string);
  });
  const listed = counts.size > MAX_DISTINCT ? [] : [...counts];
  const total = filled > 0 ? sum?.total() : undefined;
  return {
    filled,
    empty: positions.length - filled,
    distinct: counts.size,
    min,
    max,
    ...(incomplete && isNumeric(heading) && { noSum: message('unknown.noSum', { cause: incomplete.values!.cause }) }),
    sum: total,
    average: total && divide(total, String(filled)),
    values: listed.sort((a, b) => b[1] - a[1] || compare(a[0], b[0])).slice(0, LISTED)
  };
}

/** An exact sum in whole numbers, one for each count of decimal places. It is several times as quick as big.js. */
class Sum {
  readonly #byPlaces: bigint[] = [];

  add(number: string): void {
    const point = number.indexOf('.');
    const places = point < 0 ? 0 : number.length - point - 1;
    this.#byPlaces[places] = (this.#byPlaces[places] ?? 0n) + BigInt(number.replace('.', ''));
  }

  total(): string {
    const most = this.#byPlaces.length - 1;
    const whole = this.#byPlaces.reduce((sum, part, places) => sum + part * 10n ** BigInt(most - places), 0n);
    return decimal(`${whole}e-${most}`);
  }
}
