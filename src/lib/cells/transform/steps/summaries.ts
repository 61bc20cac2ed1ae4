import { checkTextLength, DECIMAL, INTEGER, TEXT } from '$lib/formula/term';
import { converter, type ConversionContext } from '$lib/core/values/conversion';
import { add, divide } from '$lib/core/values/decimal';
import { fail } from '$lib/core/error';
import { isUnknown, type Marked } from '$lib/core/values/unknown';
import { isNumeric, typeName, type Column, type Typed, type Value } from '$lib/core/values/value';
import { orderOf } from './groups';
import type { SummaryName } from '../../option-lists';

/** One value made of a column's many. */
export interface Summary extends Typed {
  of(values: readonly Marked[]): Marked;
}

/** Empty and unknown values are passed over. Where nothing is left, a count is 0 and any other summary is as they were. */
export function summaryOf(name: SummaryName, column: Column, surroundings: ConversionContext): Summary {
  if ((name === 'sum' || name === 'average') && !isNumeric(column))
    fail('aggregate.notNumber', { name: column.name, type: typeName(column) });
  const compare = orderOf(column, surroundings.tables);
  const sum = (values: Value[]): string => values.reduce<string>((total, value) => add(total, String(value)), '0');
  const list = (values: Value[]): string => {
    const text = values.map(converter(column, TEXT, surroundings)).join(', ');
    checkTextLength(text.length);
    return text;
  };
  const ways: Record<SummaryName, [Typed, (values: Value[]) => Value]> = {
    sum: [column, sum],
    average: [DECIMAL, (values) => divide(sum(values), String(values.length))],
    count: [INTEGER, (values) => String(values.length)],
    countDistinct: [INTEGER, (values) => String(new Set(values).size)],
    min: [column, (values) => values.reduce((a, b) => (compare(b, a) < 0 ? b : a))],
    max: [column, (values) => values.reduce((a, b) => (compare(b, a) > 0 ? b : a))],
    first: [column, (values) => values[0]],
    last: [column, (values) => values[values.length - 1]],
    list: [TEXT, list]
  };
  const [{ type, to }, compute] = ways[name];
  return {
    type,
    to,
    of(values) {
      const present = values.filter((value): value is Value => value !== null && !isUnknown(value));
      if (present.length > 0 || name === 'count' || name === 'countDistinct') return compute(present);
      return values.find(isUnknown) ?? null;
    }
  };
}
