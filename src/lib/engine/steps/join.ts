import * as z from 'zod';
import { TEXT } from '$lib/formula/term';
import { converter, type Convert, type Surroundings } from '$lib/model/conversion';
import { fail, inField } from '$lib/model/error';
import { fieldName, identifier } from '$lib/model/schema';
import { keyText } from '$lib/model/table';
import type { Column, Value } from '$lib/model/value';
import type { MarkedRow } from '../gaps';
import { JOIN_TYPES } from '../option-lists';
import { checkRowCount, pick, positionsOf, sharedColumn, stepBase, stepKind, type Item } from './step';

/** Pairs each row with those of another cell that agree in `on` (own field: their field). Null matches nothing. */
export const join = stepKind({
  schema: z.strictObject({
    ...stepBase,
    kind: z.literal('join'),
    with: identifier,
    type: z.enum(JOIN_TYPES).default('inner'),
    on: z.record(fieldName, fieldName).default({}),
    fields: z.array(fieldName).default([]),
    prefix: z.string().default('')
  }),
  prepare(step, scope) {
    const { fields } = scope;
    const theirs = inField('with', () => scope.columnsOf(step.with));
    const left = inField('on', () => positionsOf(fields, Object.keys(step.on)));
    const right = inField('on', () => positionsOf(theirs, Object.values(step.on)));
    if ((step.type === 'cross') !== (left.length === 0)) fail(step.type === 'cross' ? 'join.crossOn' : 'join.noKey');
    const converters = left.map((at, index) => comparable(fields[at], theirs[right[index]], scope));
    const [leftKey, rightKey] = [left, right].map((positions, side) =>
      keyReader(
        positions,
        converters.map((pair) => pair[side])
      )
    );

    const named = inField('fields', () => positionsOf(theirs, [...new Set(step.fields)]));
    const rest = [...theirs.keys()].filter((at) => !right.includes(at));
    const taken = step.type === 'anti' ? [] : named.length > 0 ? named : rest;
    const added = pick(theirs, taken).map((column) => ({ ...column, name: step.prefix + column.name }));
    for (const { name } of added) if (fields.some((own) => own.name === name)) fail('join.nameTaken', { name });

    return {
      columns: [...fields, ...added],
      uses: [],
      async run(items, context) {
        const byKey = new Map<Value, MarkedRow[]>();
        await context.visit(context.rowsOf(step.with), (row) => {
          const key = rightKey(row);
          if (key !== null && !byKey.get(key)?.push(pick(row, taken))) byKey.set(key, [pick(row, taken)]);
        });

        const pairs: [Item, MarkedRow[]][] = [];
        let count = 0;
        await context.visit(items, (item) => {
          const found = byKey.get(leftKey(item.values));
          const absent = !found && pick(item.values, left).includes(undefined) ? undefined : null;
          if (absent === undefined && step.type === 'inner') context.lose();
          if (found ? step.type === 'anti' : step.type === 'inner' || step.type === 'cross') return;
          pairs.push([item, found ?? [taken.map(() => absent)]]);
          checkRowCount((count += found?.length ?? 1));
        });

        const joined: Item[] = [];
        await context.visit(pairs, ([{ values, origin }, matches]) => {
          for (const match of matches) joined.push({ values: [...values, ...match], origin });
        });
        return joined;
      }
    };
  }
});

/** Gives what a row is matched by, or null where a part of that is. */
function keyReader(positions: readonly number[], converters: readonly Convert[]): (row: MarkedRow) => Value {
  if (positions.length === 1) return (row) => converters[0](row[positions[0]] ?? null);
  return (row) => {
    const values = positions.map((at, index) => converters[index](row[at] ?? null));
    return values.includes(null) ? null : keyText(values);
  };
}

/** What makes each side's values equal where they mean the same. Text is compared with a reference's key. */
function comparable(own: Column, their: Column, surroundings: Surroundings): Convert[] {
  const sides = [own, their];
  const byKey = sides.some(({ to }) => to) && sides.some(({ type }) => type === 'text');
  const type = byKey ? TEXT : sharedColumn(own, their);
  return sides.map((column) => converter(column, type, surroundings));
}
