import { isUnknown, type Unknown } from '$lib/core/values/unknown';
import type { Column, Values } from '$lib/core/values/value';
import type { CellContext, Rows } from '../cell';
import { marked, unmarked } from '../gaps';

/** Gives each turn's row, as the loop's output in that turn. */
export function turnOf({ columns, rows, gaps }: Rows): (index: number) => Rows {
  const all = marked(rows, gaps);
  // A turn is whole, whatever other turns are missing, so it can make totals.
  const lacking = gaps && { ...gaps, cause: undefined };
  return (index) => ({ columns, ...unmarked([all[index]], lacking) });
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
