import { message, type Message } from '$lib/messages/message';
import { UNCANCELLABLE } from '$lib/core/event-loop';
import { shownValue } from '$lib/core/types/table';
import { isNumeric, type Value } from '$lib/core/values/value';
import { aggregate, count } from '../aggregate';
import { collationOf } from '../collation';
import { filter } from '../filter';
import { group } from '../group';
import { memoize } from '../memoize';
import { sort, sortBy } from '../sort';
import { knownValues } from './dataset';
import type { Selection } from './query';

const LISTED = 300;

export interface ColumnSummary {
  filled: number;
  empty: number;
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
  { dataset, positions, timeZone }: Selection,
  field: string,
  incomplete?: Message
): Promise<ColumnSummary> {
  const { tables } = dataset;
  const all = await knownValues(dataset, [field], positions);
  const [[heading], [vector]] = [all.columns, all.vectors];
  const isFilled =
    heading.type === 'text'
      ? memoize(vector, (text) => text !== null && text !== '')
      : (row: number) => !vector.isNull(row);
  const filled = all.take(await filter(all.length, isFilled, UNCANCELLABLE));

  const groups = await group(filled.vectors, filled.length, UNCANCELLABLE);
  const distinct = filled.take(groups.firsts);
  const counts = await count(undefined, groups, UNCANCELLABLE);
  const ascending = await sortBy(distinct, [{ column: 0 }], tables, UNCANCELLABLE);
  const byCount = { vector: counts, collation: collationOf({ type: 'integer' }), descending: true };
  const frequent = (await sort([byCount], ascending, UNCANCELLABLE)).subarray(0, LISTED);
  const shown = (id?: number): Value => (id === undefined ? null : shownValue(tables, heading.to, distinct.get(id, 0)));

  const total = async (name: 'sum' | 'average'): Promise<string | undefined> => {
    if (!isNumeric(heading) || incomplete || filled.length === 0) return undefined;
    const whole = await group([], filled.length, UNCANCELLABLE);
    const totals = await aggregate(name, heading, { tables, timeZone }).of(filled.vectors[0], whole, UNCANCELLABLE);
    return totals.get(0) as string;
  };
  return {
    filled: filled.length,
    empty: all.length - filled.length,
    distinct: groups.count,
    min: shown(ascending.at(0)),
    max: shown(ascending.at(-1)),
    ...(incomplete && isNumeric(heading) && { noSum: message('unknown.noSum', { cause: incomplete.values!.cause }) }),
    sum: await total('sum'),
    average: await total('average'),
    values: Array.from(frequent, (id) => [shown(id), counts.data[id]])
  };
}
