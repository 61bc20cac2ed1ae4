import type { CellTotals, RunRecord } from '$lib/runtime/run/record';

export interface TimelineRow extends CellTotals {
  cell: string;
  /** Shares of the whole run: when the cell first began, how long until it last ended, and how much of that it worked. */
  start: number;
  span: number;
  busy: number;
}

/** A run's cells in the order in which they began. In a loop each cell spans all the turns. */
export function timelineOf({ cells, startedAt, endedAt = startedAt }: RunRecord): TimelineRow[] {
  const end = Math.max(endedAt, ...Object.values(cells).map((totals) => totals.endedAt ?? 0));
  const whole = Math.max(1, end - startedAt);
  const rows = Object.entries(cells).map(([cell, totals]) => {
    const { startedAt: from = startedAt, endedAt: to = from + totals.ms } = totals;
    const start = Math.min(1, (from - startedAt) / whole);
    const span = Math.min(1 - start, (to - from) / whole);
    return { ...totals, cell, start, span, busy: Math.min(span, totals.ms / whole) };
  });
  return rows.sort((a, b) => a.start - b.start);
}

/** The rows that all of a run's saves added and changed, if it has saved at all. */
export function savedBy({ cells }: RunRecord): { new: number; changed: number } | undefined {
  const saves = Object.values(cells).flatMap(({ saved }) => saved ?? []);
  const sum = (count: 'new' | 'changed'): number => saves.reduce((total, saved) => total + saved[count], 0);
  return saves.length > 0 ? { new: sum('new'), changed: sum('changed') } : undefined;
}
