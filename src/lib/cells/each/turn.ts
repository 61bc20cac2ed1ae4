import { isUnknown, type Unknown } from '$lib/core/values/unknown';
import type { Column, Values } from '$lib/core/values/value';
import type { CellContext, Rows } from '../cell';
import { rowGaps } from '$lib/table/gaps';

/** Gives each turn's row, as the loop's output in that turn. */
export function turnOf({ rows, gaps }: Rows): (index: number) => Rows {
  // A turn is whole, whatever other turns are missing, so it can make totals.
  const lacking = rowGaps({ ...gaps, cause: undefined });
  return (index) => ({ rows: rows.take([index]), gaps: lacking });
}

/** The unknown values of a turn's row, by the names that `attr` knows. */
export function unknownsOfTurn({ rows }: Rows, names: readonly Column[]): [name: string, value: Unknown][] {
  const row = rows.hasUnknowns ? rows.markedRow(0) : [];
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
