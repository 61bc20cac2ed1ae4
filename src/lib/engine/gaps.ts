import type { Row, Value } from '$lib/model/value';

/** What an output lacks because errors were let pass. It goes with the rows, so that a save loses nothing by it. */
export interface Gaps {
  /** The nulls that "ignore errors" left. They never replace a stored value. */
  emptied?: [row: number, column: number][];
  /** Rows were set aside, or lost to an ignored error, on the way, so a stored row that is not among these may still belong. */
  setAside?: boolean;
}

/** Inside a transform or a save, undefined stands for a value that "ignore errors" emptied. */
export type Marked = Value | undefined;
export type MarkedRow = readonly Marked[];

export function plain(row: MarkedRow): Row {
  return row.includes(undefined) ? row.map((value) => value ?? null) : (row as Row);
}

export function emptiedIn(row: MarkedRow): number[] {
  return row.includes(undefined) ? row.flatMap((value, at) => (value === undefined ? at : [])) : [];
}

export function marked(rows: readonly Row[], gaps: Gaps | undefined): readonly MarkedRow[] {
  if (!gaps?.emptied) return rows;
  const all: MarkedRow[] = [...rows];
  for (const [row, column] of gaps.emptied) all[row] = all[row].with(column, undefined);
  return all;
}

export function gapsIn(rows: readonly MarkedRow[], setAside: boolean): Gaps | undefined {
  const emptied: [number, number][] = [];
  rows.forEach((row, index) => emptiedIn(row).forEach((column) => emptied.push([index, column])));
  if (emptied.length > 0) return { emptied, setAside };
  return setAside ? { setAside } : undefined;
}
