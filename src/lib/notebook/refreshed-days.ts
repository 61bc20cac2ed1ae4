import type { ScalarType, Value } from '$lib/core/values/value';
import { reachable } from './graph-checks';
import type { Plan } from './plan';
import { kindOf, tableWriteOf } from '$lib/cells';

/** A `refresh` of the latest day in a table that the run goes on to load. That day may lie beyond a hole. */
export interface RefreshedDay {
  cell: string;
  name: string;
  type: ScalarType;
  /** Where the day that an unfinished run started from is stored. */
  key: string;
}

/** The working copy has that day under this name, which no formula can write. */
export const startDayName = (cell: string, variable: string): string => `${cell}.${variable}`;

/** Of two days or times. Null, which stands for the very beginning, is before any. */
export function earlier(a: Value, b: Value): Value {
  if (a === null || b === null) return null;
  return Date.parse(String(a)) <= Date.parse(String(b)) ? a : b;
}

/**
 * The latest day after a run that did not end whole. What lies beyond the day that it started from counts only once this
 * run has saved it again, so a loop that refreshes at each turn goes through every hole.
 */
export function heldDay(latest: Value, startDay: Value, ownLatest: Value = null): Value {
  return earlier(startDay, ownLatest) === ownLatest ? earlier(startDay, latest) : ownLatest;
}

export function refreshedDaysOf(plan: Plan): RefreshedDay[] {
  const { graph, notebook } = plan;
  return graph.cells.flatMap((cell) => {
    const watermarks = kindOf(cell).watermarks?.(cell);
    if (!watermarks || cell.disabled) return [];
    const later = tablesSaved(plan, reachable(graph, graph.exits(cell)));
    return watermarks.flatMap(({ variable: name, table }) => {
      if (!later.includes(table)) return [];
      const type = plan.attributesAt(cell.id).find((attribute) => attribute.name === name)?.type;
      if (type !== 'date' && type !== 'datetime') return [];
      return { cell: cell.id, name, type, key: `${notebook.id}/${startDayName(cell.id, name)}` };
    });
  });
}

/** The tables that these cells save to, by default all, and those of the notebooks that they call. */
export function tablesSaved(plan: Plan, among?: ReadonlySet<string>): string[] {
  return plan.compiled().flatMap(({ cell, prepared: { callee } }) => {
    if (among && !among.has(cell.id)) return [];
    return tableWriteOf(cell)?.table ?? (callee ? tablesSaved(callee) : []);
  });
}
