import fc from 'fast-check';
import { dateOf } from '$lib/core/time/day-number';
import { decimal } from '$lib/core/values/decimal';
import { IGNORED, type Marked, type MarkedRow } from '$lib/core/values/unknown';
import type { Column, Value, ValueType } from '$lib/core/values/value';

export const SEEDED = { seed: 16, numRuns: 150 };

const scaled = (limit: bigint, maxScale: number): fc.Arbitrary<string> =>
  fc.tuple(fc.bigInt(-limit, limit), fc.nat(maxScale)).map(([digits, scale]) => decimal(`${digits}e-${scale}`));

const unit = fc.constantFrom('a', 'A', 'b', 'é', 'е', 'Ё', 'й', ' ', '1', '\0', '\ud800', '😀', 'long common part ');

/** For each type, several ways to fill a column: values that repeat, that need wider numbers, and that outgrow them. */
const VALUES: Record<ValueType, fc.Arbitrary<Value>[]> = {
  text: [fc.string({ unit, maxLength: 1 }), fc.string({ unit, maxLength: 6 })],
  integer: [scaled(3n, 0), scaled(2n ** 53n + 5n, 0), scaled(10n ** 30n, 0)],
  decimal: [scaled(3n, 1), scaled(10n ** 6n, 4), scaled(2n ** 53n - 1n, 2), scaled(10n ** 20n, 25)],
  boolean: [fc.boolean()],
  date: [fc.integer({ min: -2, max: 2 }).map(dateOf), fc.integer({ min: -719_162, max: 2_932_896 }).map(dateOf)],
  datetime: [fc.constantFrom('2024-01-01T00:00:00Z', '2024-01-01T00:00:00.5Z', '1999-12-31T23:59:59.123456789Z')],
  reference: [fc.nat(3), fc.maxSafeNat()]
};

const gap = fc.constantFrom<Marked>(null, null, IGNORED, { kind: 'unmatched', source: 'rates', key: 'USD' });

export interface Table {
  columns: Column[];
  rows: MarkedRow[];
}

/** Small tables with columns of these types, or of any, with nulls and unknown values. */
export function tables(types?: readonly ValueType[]): fc.Arbitrary<Table> {
  const any = fc.array(fc.constantFrom(...(Object.keys(VALUES) as ValueType[])), { maxLength: 4 });
  return fc.tuple(types ? fc.constant(types) : any, fc.infiniteStream(fc.nat())).chain(([chosen, picks]) => {
    const cells = chosen.map((type) => {
      const values = VALUES[type][picks.next().value % VALUES[type].length];
      return picks.next().value % 2
        ? values
        : fc.oneof({ arbitrary: values, weight: 3 }, { arbitrary: gap, weight: 1 });
    });
    const columns = chosen.map((type, at) => ({ name: `c${at}`, type }));
    return fc.array(fc.tuple(...cells), { maxLength: 40, size: 'max' }).map((rows) => ({ columns, rows }));
  });
}
