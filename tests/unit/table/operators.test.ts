import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UNCANCELLABLE, type Yielding } from '$lib/core/event-loop';
import type { Tables } from '$lib/core/types/table';
import { add, divide } from '$lib/core/values/decimal';
import { isUnknown, plain, plainValue, type Marked } from '$lib/core/values/unknown';
import type { Value, ValueType } from '$lib/core/values/value';
import { aggregate } from '$lib/table/aggregate';
import { AGGREGATES, type AggregateName } from '$lib/table/aggregate-names';
import { Batch } from '$lib/table/batch';
import { collationOf } from '$lib/table/collation';
import { distinct } from '$lib/table/distinct';
import { group } from '$lib/table/group';
import { join } from '$lib/table/join';
import { pivotClashes, pivot, spread } from '$lib/table/pivot';
import { sort } from '$lib/table/sort';
import { allRows } from '$lib/table/take';
import { unpivot } from '$lib/table/unpivot';
import { Vector } from '$lib/table/vector';
import { vectorOf } from '$lib/table/vector-builder';
import { SEEDED, tables } from './tables';

const context = UNCANCELLABLE;
const surroundings = { tables: {} as Tables, timeZone: 'UTC' };
const keyOf = (values: readonly Marked[]): string => JSON.stringify(plain(values));

async function sorted(type: ValueType, values: Value[]): Promise<Value[]> {
  const vector = vectorOf({ type }, values);
  return vector.take(await sort([{ vector, collation: collationOf({ type }) }], values.length, context)).toArray();
}

describe('sort', () => {
  it('equals a stable sort by comparing, with nulls the least', async () => {
    const types = fc.array(fc.constantFrom<ValueType>('text', 'integer', 'decimal', 'date', 'datetime', 'boolean'), {
      maxLength: 3
    });
    const law = fc.asyncProperty(types.chain(tables), fc.nat(7), async ({ columns, rows }, flags) => {
      const { vectors } = Batch.fromRows(columns, rows);
      const by = columns.map((column, at) => ({
        vector: vectors[at],
        collation: collationOf(column),
        descending: Boolean(flags & (1 << at))
      }));
      const compare = (a: number, b: number): number =>
        by.reduce(
          (order, { collation, descending }, at) =>
            order || collation.compare(plainValue(rows[a][at]), plainValue(rows[b][at])) * (descending ? -1 : 1),
          0
        );
      expect([...(await sort(by, rows.length, context))]).toEqual([...rows.keys()].sort(compare));
    });
    await fc.assert(law, SEEDED);
  });

  it('orders text alphabetically, whatever its case and accents', async () => {
    const words = [null, '', 'Apple', 'apple', 'banana', 'Cherry', 'École', 'egg', 'ёж', 'Ель', 'иск', 'йод'];
    expect(await sorted('text', words.toReversed())).toEqual(words);
  });

  it.each<[ValueType, (number: number) => string]>([
    ['text', (number) => `${'Invoice '.repeat(number % 3)}${number % 2 ? 'É' : 'e'}${number >> 1}`],
    ['text', (number) => [...'abcdefghijk'].map((c, at) => ((number >> at) & 1 ? c.toUpperCase() : c)).join('')],
    [
      'decimal',
      (number) =>
        `${number % 2 ? '-' : ''}${'4'.repeat(25 + (number % 3))}${number % 5}${['', `.${number}1`][+(number > 20)]}`
    ],
    ['datetime', (number) => new Date(1.7e12 + number * 250).toISOString().replace(/\.?0*Z/, 'Z')]
  ])('orders many %s values with long common beginnings', async (type, valueOf) => {
    const values = Array.from({ length: 1500 }, (_, at) => valueOf((at * 7919) % 1499));
    expect(await sorted(type, values)).toEqual(values.toSorted(collationOf({ type }).compare));
  });
});

it('groups the rows that agree, in the order of their first, and keeps one of each', async () => {
  const law = fc.asyncProperty(tables(), async ({ columns, rows }) => {
    const groups = await group(Batch.fromRows(columns, rows).vectors, rows.length, context);
    const keys = rows.map(keyOf);
    const unique = [...new Set(keys)];
    expect([...groups.ids]).toEqual(keys.map((key) => unique.indexOf(key)));
    expect([...(await distinct(groups, 'first', context))]).toEqual(unique.map((key) => keys.indexOf(key)));
    expect([...(await distinct(groups, 'last', context))]).toEqual(
      [...keys.keys()].filter((row) => keys.lastIndexOf(keys[row]) === row)
    );
  });
  await fc.assert(law, SEEDED);
});

describe('aggregate', () => {
  function expected(name: AggregateName, type: ValueType, values: Marked[]): Marked {
    const present = values.filter((value) => plainValue(value) !== null) as string[];
    if (name === 'count') return String(present.length);
    if (name === 'countDistinct') return String(new Set(present).size);
    if (present.length === 0) return values.find(isUnknown) ?? null;
    if (name === 'sum') return present.reduce(add);
    if (name === 'average') return divide(present.reduce(add), String(present.length));
    if (name === 'list') return present.join(', ');
    const ordered = name === 'min' || name === 'max' ? present.toSorted(collationOf({ type }).compare) : present;
    return ordered.at(name === 'min' || name === 'first' ? 0 : -1)!;
  }

  it.each<ValueType>(['decimal', 'text'])('gives what each group’s %s values give one by one', async (type) => {
    const names = AGGREGATES.filter((name) => type === 'decimal' || (name !== 'sum' && name !== 'average'));
    const law = fc.asyncProperty(tables([type]), fc.integer({ min: 1, max: 9 }), async ({ columns, rows }, count) => {
      const [vector] = Batch.fromRows(columns, rows).vectors;
      const ids = Int32Array.from(rows, (_, row) => (row % (count + 1)) - 1);
      const parts = Array.from({ length: count }, (_, id) => rows.filter((_, row) => ids[row] === id).flat());
      for (const name of names) {
        const totals = await aggregate(name, columns[0], surroundings).of(vector, { ids, count }, context);
        expect(parts.map((_, id) => totals.marked(id))).toEqual(parts.map((part) => expected(name, type, part)));
      }
    });
    await fc.assert(law, { ...SEEDED, numRuns: 80 });
  });

  it('keeps a sum exact past the safe integers, and back', async () => {
    const column = { name: 'amount', type: 'decimal' } as const;
    const vector = vectorOf(column, ['90071992547409.91', '90071992547409.91', '0.01', '-90071992547409.91']);
    const sum = aggregate('sum', column, surroundings);
    const totals = (ids: number[]) => sum.of(vector, { ids: Int32Array.from(ids), count: 1 }, context);
    expect((await totals([0, 0, 0, -1])).toArray()).toEqual(['180143985094819.83']);
    expect((await totals([0, 0, -1, 0])).toArray()).toEqual(['90071992547409.91']);
  });
});

describe('join', () => {
  it('equals a nested loop, in which null matches nothing', async () => {
    const sides = fc
      .subarray<ValueType>(['decimal', 'text', 'boolean'])
      .chain((types) => fc.tuple(tables(types), tables(types)));
    const law = fc.asyncProperty(sides, fc.boolean(), async ([a, b], keepUnmatched) => {
      const [left, right] = [a, b].map(({ columns, rows }) => Batch.fromRows(columns, rows));
      const keys = a.columns.map((typed, at) => ({ typed, left: left.vectors[at], right: right.vectors[at] }));
      const matches = await join(keys, { left: left.length, right: right.length }, context);
      const pairs = await matches.pairs(keepUnmatched, 0, context);
      const nested = a.rows.flatMap((row, at) => {
        const found = plain(row).includes(null)
          ? []
          : [...b.rows.keys()].filter((i) => keyOf(b.rows[i]) === keyOf(row));
        return (found.length === 0 && keepUnmatched ? [-1] : found).map((other) => `${at} ${other}`);
      });
      expect(Array.from(pairs.left, (row, at) => `${row} ${pairs.right[at]}`)).toEqual(nested);
    });
    await fc.assert(law, SEEDED);
  });

  it('counts its rows and refuses too many before it makes any', async () => {
    const matches = await join([], { left: 100_000, right: 100_000 }, context);
    await expect(matches.pairs(false, 4, context)).rejects.toThrow('table.overBudget');
  });
});

it('pivots by crossing two groupings, and finds the places with different values', async () => {
  const column = { name: 'amount', type: 'integer' } as const;
  const amounts = vectorOf(column, ['1', '2', '3', '4', '5']);
  const down = { ids: Int32Array.of(0, 0, 1, 0, 1), count: 2 };
  const places = await pivot(down, { ids: Int32Array.of(0, 1, 0, 0, -1), count: 2 }, context);
  const table = async (name: AggregateName): Promise<string[]> => {
    const totals = await aggregate(name, column, surroundings).of(amounts, places, context);
    return (await spread(places, totals, context)).map((vector) => vector.toArray().join());
  };
  expect(await table('sum')).toEqual(['5,3', '2,']);
  expect(await table('count')).toEqual(['2,1', '1,0']);
  expect([...(await pivotClashes(amounts, places, context)).values()]).toEqual([[0, 3]]);
});

it('unpivots row by row', async () => {
  const law = fc.asyncProperty(tables(['integer', 'decimal']), fc.boolean(), async ({ columns, rows }, keep) => {
    const options = { typed: columns[1], keepsNull: () => keep, rowBytes: 0 };
    const made = await unpivot(Batch.fromRows(columns, rows), options, context);
    expect(Array.from(made.rows, (row, at) => [row, made.names.get(at), made.values.marked(at)])).toEqual(
      rows
        .flatMap((values, row) => values.map((value, at) => [row, columns[at].name, value]))
        .filter(([, , value]) => keep || plainValue(value) !== null)
    );
  });
  await fc.assert(law, { ...SEEDED, numRuns: 50 });
});

it('hears Cancel in the middle of long work', async () => {
  const cancelled: Yielding = { yieldToEventLoop: () => Promise.reject(new Error('cancelled')) };
  const [length, typed] = [100_000, { name: 'n', type: 'integer' } as const];
  const vector = new Vector({ encoding: 'scaled', data: allRows(length) });
  const works = [
    () => group([vector], length, cancelled),
    () => sort([{ vector, collation: collationOf(typed) }], length, cancelled),
    () => join([{ typed, left: vector, right: vector }], { left: length, right: length }, cancelled),
    () => aggregate('sum', typed, surroundings).of(vector, { ids: new Int32Array(length), count: 1 }, cancelled)
  ];
  for (const work of works) await expect(work()).rejects.toThrow('cancelled');
});
