import { TEXT } from '$lib/formula/term';
import { converter, type Convert, type ConversionContext } from '$lib/core/values/conversion';
import { fail, inField } from '$lib/core/error';
import { keyText, shownValue } from '$lib/core/types/table';
import { isUnknown, plainValue, type MarkedRow, type Unknown } from '$lib/core/values/unknown';
import type { Column, Value } from '$lib/core/values/value';
import { checkRowCount, pick, positionsOf, sharedColumn, type Item, type PreparedStep, type StepScope } from '../step';
import type { JoinStep } from './spec';

export function prepare(step: JoinStep, scope: StepScope): PreparedStep {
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

  const keyOf = (row: MarkedRow): string =>
    left.map((at) => shownValue(scope.tables, fields[at].to, plainValue(row[at]))).join(' / ');

  return {
    columns: [...fields, ...added],
    uses: [],
    async run(items, context) {
      const byKey = new Map<Value, MarkedRow[]>();
      const others = context.rowsOf(step.with);
      let { incomplete } = others;
      // A match with a row that may not belong there hides a row that has none.
      if (others.unsure && (step.type === 'anti' || step.type === 'left')) context.lose();
      await context.visit(others.rows, (row) => {
        const key = rightKey(row);
        const unknownKey = key === null && pick(row, right).find(isUnknown);
        if (unknownKey) incomplete = true;
        if (unknownKey && step.type === 'inner') context.lose(unknownKey);
        if (key !== null && !byKey.get(key)?.push(pick(row, taken))) byKey.set(key, [pick(row, taken)]);
      });

      /** What a row with no match is paired with. Undefined leaves it out. */
      const unmatched = (row: MarkedRow): MarkedRow[] | undefined => {
        const unknownKey = pick(row, left).find(isUnknown);
        if (step.type === 'inner' || step.type === 'cross') return void (unknownKey && context.lose(unknownKey));
        const kind = incomplete ? 'doubtful' : 'unmatched';
        const absent: Unknown = unknownKey ?? { kind, source: step.with, key: keyOf(row) };
        if (step.type === 'anti' && (unknownKey || incomplete)) return void context.lose(absent);
        return [taken.map(() => absent)];
      };

      const pairs: [Item, MarkedRow[]][] = [];
      let count = 0;
      await context.visit(items, (item) => {
        const found = byKey.get(leftKey(item.values));
        const matches = found ? (step.type === 'anti' ? undefined : found) : unmatched(item.values);
        if (!matches) return;
        pairs.push([item, matches]);
        checkRowCount((count += matches.length));
      });

      const joined: Item[] = [];
      await context.visit(pairs, ([{ values, origin }, matches]) => {
        for (const match of matches) joined.push({ values: [...values, ...match], origin });
      });
      return joined;
    }
  };
}

/** Gives what a row is matched by, or null where a part of that is. */
function keyReader(positions: readonly number[], converters: readonly Convert[]): (row: MarkedRow) => Value {
  if (positions.length === 1) return (row) => converters[0](plainValue(row[positions[0]]));
  return (row) => {
    const values = positions.map((at, index) => converters[index](plainValue(row[at])));
    return values.includes(null) ? null : keyText(values);
  };
}

/** What makes each side's values equal where they mean the same. Text is compared with a reference's key. */
function comparable(own: Column, their: Column, surroundings: ConversionContext): Convert[] {
  const sides = [own, their];
  const byKey = sides.some(({ to }) => to) && sides.some(({ type }) => type === 'text');
  const type = byKey ? TEXT : sharedColumn(own, their);
  return sides.map((column) => converter(column, type, surroundings));
}
