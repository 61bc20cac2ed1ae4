import type { Formula } from '$lib/formula/term';
import { fail } from '$lib/core/error';
import { isMiss, isUnknown, plainValue, whyUnknown, type MarkedRow, type MarkedValues } from '$lib/core/values/unknown';
import type { Value } from '$lib/core/values/value';
import type { CellContext } from './cell';

// For cells that act on a value and cannot pass its mark on. They fail over one that was not found. The null of an
// ignored error is the notebook's own choice, so it is left unmarked here.

/** The working copy, with the values that a loop's row lacks marked. */
export function markedParameters({ parameters, unknownParameters = {} }: CellContext): MarkedValues {
  const missed = Object.entries(unknownParameters).filter(([, { kind }]) => kind !== 'ignored');
  return { ...parameters, ...Object.fromEntries(missed) };
}

/** The input, with the values that were not found marked. */
export function markedInput({ rows }: CellContext): readonly MarkedRow[] {
  return rows.toMarkedRows().map((row) => row.map((value) => (isMiss(value) ? value : plainValue(value))));
}

export function requireKnown(values: MarkedRow): void {
  const unknown = values.filter(isUnknown);
  if (unknown.length > 0) fail('unknown.needed', { cause: whyUnknown(unknown) });
}

/** A formula's value, unless that depends on an unknown one. */
export function knownValue(formula: Formula, row: MarkedRow, parameters: MarkedValues): Value {
  const value = formula.evaluateMarked(row, parameters);
  return isUnknown(value) ? fail('unknown.needed', { cause: whyUnknown([value]) }) : value;
}
