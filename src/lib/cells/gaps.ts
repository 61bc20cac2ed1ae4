import type { Message } from '$lib/messages/message';
import { isUnknown, plain, type MarkedRow, type Unknown } from '$lib/core/values/unknown';
import type { Row } from '$lib/core/values/value';

/** Where an unknown value stands, and why it is unknown. With no kind, an error was ignored. */
export type UnknownAt = [row: number, column: number, kind?: Unknown['kind'], source?: string, key?: string];

/** How an output's rows may differ from those that it should have. */
export interface RowGaps {
  /** Rows are missing, so the lack of one proves nothing: a replace deletes nothing, and a join's misses are doubtful. */
  setAside?: boolean;
  /** Some rows may be here only because something is unknown, so a delete by them deletes nothing. */
  unsure?: boolean;
  /** Why either is so, unless the notebook chose it. No total is made of such rows. */
  cause?: Message;
  /** A field that no row of their document had. It is null, but a save clears nothing on that evidence. */
  absent?: string;
}

/** What an output lacks. It goes with the rows as plain data, so that no later cell takes the lack for a fact. */
export interface Gaps extends RowGaps {
  /** The nulls that stand for unknown values. */
  emptied?: UnknownAt[];
}

export function marked(rows: readonly Row[], gaps: Gaps | undefined): readonly MarkedRow[] {
  if (!gaps?.emptied) return rows;
  const all: MarkedRow[] = [...rows];
  for (const [row, column, kind = 'ignored', source, key] of gaps.emptied)
    all[row] = all[row].with(column, { kind, source, key });
  return all;
}

/** Undefined where nothing is lacking. */
function gapsIn(rows: readonly MarkedRow[], lacking: RowGaps | undefined): Gaps | undefined {
  const emptied: UnknownAt[] = [];
  rows.forEach((row, index) => {
    for (let column = 0; column < row.length; column++) {
      const value = row[column];
      if (!isUnknown(value)) continue;
      emptied.push(value.kind === 'ignored' ? [index, column] : [index, column, value.kind, value.source, value.key]);
    }
  });
  return emptied.length > 0 ? { ...rowGaps(lacking), emptied } : rowGaps(lacking);
}

/** Rows as they leave a cell: null for each unknown value, and the gaps beside them. */
export function unmarked(
  rows: readonly MarkedRow[],
  lacking: RowGaps | undefined
): { rows: readonly Row[]; gaps?: Gaps } {
  const gaps = gapsIn(rows, lacking);
  return { rows: gaps?.emptied ? rows.map(plain) : (rows as readonly Row[]), ...(gaps && { gaps }) };
}

/** The gaps of rows that are made from all of these. */
export function rowGaps(...sources: (RowGaps | undefined)[]): RowGaps | undefined {
  const setAside = sources.some((each) => each?.setAside);
  const unsure = sources.some((each) => each?.unsure);
  const cause = sources.find((each) => each?.cause)?.cause;
  const absent = sources.find((each) => each?.absent)?.absent;
  return setAside || unsure || absent
    ? { ...(setAside && { setAside }), ...(unsure && { unsure }), ...(cause && { cause }), ...(absent && { absent }) }
    : undefined;
}
