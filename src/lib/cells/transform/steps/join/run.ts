import { TEXT } from '$lib/formula/term';
import { converter } from '$lib/core/values/conversion';
import { fail, inField } from '$lib/core/error';
import { shownValue } from '$lib/core/types/table';
import type { Unknown } from '$lib/core/values/unknown';
import type { Column, Typed } from '$lib/core/values/value';
import { forEachIndex } from '$lib/core/event-loop';
import { Batch } from '$lib/table/batch';
import { filter } from '$lib/table/filter';
import { join, type JoinKey } from '$lib/table/join';
import { map } from '$lib/table/map';
import { firstUnknown, masked, unknownMask } from '$lib/table/mask';
import { take } from '$lib/table/take';
import type { Vector } from '$lib/table/vector';
import { pick, positionsOf, rowsAt, sharedColumn, type PreparedStep, type StepScope } from '../step';
import type { JoinStep } from './spec';

export function prepare(step: JoinStep, scope: StepScope): PreparedStep {
  const { fields } = scope;
  const theirs = inField('with', () => scope.columnsOf(step.with));
  const left = inField('on', () => positionsOf(fields, Object.keys(step.on)));
  const right = inField('on', () => positionsOf(theirs, Object.values(step.on)));
  if ((step.type === 'cross') !== (left.length === 0)) fail(step.type === 'cross' ? 'join.crossOn' : 'join.noKey');
  const keyTypes = left.map((at, index) => keyType(fields[at], theirs[right[index]]));

  const named = inField('fields', () => positionsOf(theirs, [...new Set(step.fields)]));
  const rest = [...theirs.keys()].filter((at) => !right.includes(at));
  const taken = step.type === 'anti' ? [] : named.length > 0 ? named : rest;
  const added = pick(theirs, taken).map((column) => ({ ...column, name: step.prefix + column.name }));
  for (const { name } of added) if (fields.some((own) => own.name === name)) fail('join.nameTaken', { name });
  const columns = [...fields, ...added];

  return {
    columns,
    uses: [],
    async run(input, context) {
      const others = context.rowsOf(step.with);
      const [ownKeys, theirKeys] = [pick(input.vectors, left), pick(others.rows.vectors, right)];
      const hasUnknown = (keys: Vector[]): boolean => keys.some(({ unknowns }) => unknowns);
      const incomplete = others.incomplete || hasUnknown(theirKeys);
      // A match with a row that may not belong there hides a row that has none.
      if (others.unsure && (step.type === 'anti' || step.type === 'left')) context.lose();
      if (step.type === 'inner')
        for (const keys of [theirKeys, ownKeys].filter(hasUnknown))
          await forEachIndex(keys[0].length, context, (row) => {
            const unknown = firstUnknown(keys, row);
            if (unknown) context.lose(unknown);
          });

      const comparable = async (vector: Vector, column: Column, typed: Typed): Promise<Vector> =>
        column.to && !typed.to ? map(vector, typed, converter(column, typed, scope), context) : vector;
      const keys: JoinKey[] = [];
      for (const [at, typed] of keyTypes.entries())
        keys.push({
          typed,
          left: await comparable(ownKeys[at], fields[left[at]], typed),
          right: await comparable(theirKeys[at], theirs[right[at]], typed)
        });
      const matches = await join(keys, { left: input.length, right: others.rows.length }, context);

      const misses = new Map<number, Unknown>();
      /** Why a row has no match. Rows with one key share the answer. */
      const missAt = (row: number): Unknown => {
        const known = firstUnknown(ownKeys, row) ?? misses.get(matches.keys[row]);
        if (known) return known;
        const key = left.map((at) => shownValue(scope.tables, fields[at].to, input.get(row, at))).join(' / ');
        const miss: Unknown = { kind: incomplete ? 'doubtful' : 'unmatched', source: step.with, key };
        misses.set(matches.keys[row], miss);
        return miss;
      };

      if (step.type === 'anti') {
        const isAbsent = (row: number): boolean => {
          if (matches.countAt(row) > 0) return false;
          const undecided = incomplete || firstUnknown(ownKeys, row);
          if (undecided) context.lose(missAt(row));
          return !undecided;
        };
        return rowsAt(input, await filter(input.length, isAbsent, context), context);
      }

      const source = others.rows.select(taken);
      const pairs = await matches.pairs(step.type === 'left', input.rowBytes + source.rowBytes, context);
      const { length } = pairs.left;
      const unmatched =
        step.type === 'left'
          ? await unknownMask(length, (at) => (pairs.right[at] < 0 ? missAt(pairs.left[at]) : undefined), context)
          : undefined;
      const vectors = [...(await take(input, pairs.left, context)).vectors];
      for (const vector of source.vectors) {
        await context.yieldToEventLoop();
        vectors.push(masked(vector.take(pairs.right), unmatched));
      }
      return { rows: new Batch(columns, vectors, length), from: pairs.left };
    }
  };
}

/** The type in which two fields are equal where they mean the same. Text is compared with a reference's key. */
function keyType(own: Column, their: Column): Typed {
  const sides = [own, their];
  return sides.some(({ to }) => to) && sides.some(({ type }) => type === 'text') ? TEXT : sharedColumn(own, their);
}
