import * as z from 'zod';
import { compileFormula } from '$lib/formula/formula';
import { DATE, type Scope } from '$lib/formula/term';
import { message } from '$lib/messages/message';
import { dateOf, dayNumber } from '$lib/core/time/day-number';
import { fail, inField } from '$lib/core/error';
import { countBetween, formulaSource, identifier } from '$lib/core/documents/schema';
import { isUnknown, type Unknown } from '$lib/core/values/unknown';
import type { Column, Values } from '$lib/core/values/value';
import { cellKind, readingCellBase, type CellContext, type PreparedCell, type Rows } from '../cell';
import { marked, unmarked } from '../gaps';

const MAX_DAYS = 100_000;

const schema = z.strictObject({
  ...readingCellBase,
  kind: z.literal('each'),
  body: identifier,
  days: z.strictObject({ from: formulaSource, to: formulaSource }).optional(),
  /** The name of the day, or what the names of a row's fields begin with. */
  as: identifier.optional(),
  parallel: countBetween(1, 32).default(1),
  collect: identifier.optional()
});

interface Turns extends Pick<PreparedCell, 'uses'> {
  columns: readonly Column[];
  list(context: CellContext): Rows;
}

/** Runs its body for each row or day. Its output is then the rows that it collected, else those that it went through. */
export const each = cellKind({
  schema,
  effect: 'pure',
  takes: 'rows',
  gives: 'rows',
  ignoresInput: ({ days }) => days !== undefined,
  prepare(cell, scope) {
    const { columns, uses, list } = cell.days ? overDays(cell.days, cell.as ?? 'day', scope) : overRows(scope);
    const prefix = cell.as && !cell.days ? `${cell.as}_` : '';
    const attributes = columns.map(({ name, type, to }) => ({ name: prefix + name, type, to }));
    for (const { name } of attributes)
      if (scope.attributes.some((other) => other.name === name)) fail('each.nameTaken', { name });

    return {
      columns,
      uses,
      turn: { attributes, columns, outline: scope.loop },
      run: (context) => ({ turns: list(context) }),
      preview(context) {
        const turns = list(context);
        const count = turns.rows.length;
        if (count === 0) return { output: turns, summary: message('each.done', { count }) };
        const first = turnOf(turns, attributes)(0);
        const parameters = { ...context.parameters, ...first.attributes };
        return { output: first.output, parameters, next: cell.body, summary: message('each.first', { count }) };
      }
    };
  }
});

/** Gives what a turn begins with: its row as an output, and the same values by the names that `attr` knows. */
export function turnOf(
  { columns, rows, gaps }: Rows,
  names: readonly Column[]
): (index: number) => { output: Rows; attributes: Values } {
  const all = marked(rows, gaps);
  // A turn is whole, whatever other turns are missing, so it can make totals.
  const lacking = gaps && { ...gaps, cause: undefined };
  return (index) => ({
    output: { columns, ...unmarked([all[index]], lacking) },
    attributes: Object.fromEntries(names.map(({ name }, at) => [name, rows[index][at]]))
  });
}

/** The unknown values of a turn's row, by the names that `attr` knows. */
export function unknownsOfTurn({ rows, gaps }: Rows, names: readonly Column[]): [name: string, value: Unknown][] {
  const [row = []] = marked(rows, gaps);
  return row.flatMap((value, at): [string, Unknown][] => (isUnknown(value) ? [[names[at].name, value]] : []));
}

/** Those of them that no `set` cell has given a value since. Undefined where there are none. */
export function unknownParameters(
  unknowns: readonly [name: string, value: Unknown][],
  parameters: Values
): CellContext['unknownParameters'] {
  const left = unknowns.filter(([name]) => parameters[name] === null);
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}

function overRows({ fields: columns }: Scope): Turns {
  return { columns, uses: [], list: (context) => ({ columns, rows: context.rows, gaps: context.gapsOf() }) };
}

function overDays(days: { from: string; to: string }, name: string, scope: Scope): Turns {
  const columns: Column[] = [{ name, type: 'date' }];
  const ends = (['from', 'to'] as const).map((end) => ({
    end,
    formula: inField(end, () => compileFormula(days[end], { ...scope, fields: [] }, DATE))
  }));
  return {
    columns,
    uses: ends.map(({ formula }) => formula),
    list({ parameters }) {
      const [from, to] = ends.map(({ end, formula }) =>
        inField(end, () => String(formula.evaluate([], parameters) ?? fail('each.noDay')))
      );
      const first = dayNumber(from);
      const length = Math.max(0, dayNumber(to) - first + 1);
      if (length > MAX_DAYS) fail('each.tooManyDays', { from, to, limit: MAX_DAYS });
      return {
        columns,
        rows: Array.from({ length }, (_, at) => [dateOf(first + at)])
      };
    }
  };
}
