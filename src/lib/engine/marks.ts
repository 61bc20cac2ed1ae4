import type { Usage } from '$lib/formula/term';
import { isNumeric } from '$lib/model/value';
import { kindOf, type Cell } from './cells';
import type { Graph } from './graph';
import type { Plan } from './plan';

/**
 * The keys of the kept variables that must not move past a skipped turn: those that may say how far a load has got,
 * and with them its counters, because the next run goes over the same turns. Where there are only counters nothing is
 * done again, so they move on. What handlers count is about the failures themselves.
 */
export function marksOf(root: Plan): Set<string> {
  const plans = new Set([root]);
  for (const plan of plans) for (const { prepared } of plan.compiled()) if (prepared.callee) plans.add(prepared.callee);
  const written = [...plans].flatMap((plan) => {
    const usual = usualCells(plan.graph);
    const [choosing, steering] = [readBy(plan, choosesRows), steeringOf(plan)];
    return plan.variables.flatMap((variable) => {
      const { name, key } = variable;
      const writers = plan.compiled().filter(({ prepared }) => prepared.uses.some(({ writes }) => writes?.has(name)));
      const inHandlers = writers.filter(({ cell }) => !usual.has(cell.id));
      const ofFailures = inHandlers.length === writers.length || (inHandlers.length > 0 && !choosing.has(name));
      if (key === undefined || ofFailures) return [];
      const grows = writers.every(({ prepared }) =>
        prepared.uses.some((use) => use.writes?.has(name) && use.reads?.has(name))
      );
      return { key, counter: isNumeric(variable) && grows && !steering.has(name) };
    });
  });
  return new Set(written.every(({ counter }) => counter) ? [] : written.map(({ key }) => key));
}

/** The parameters and variables that decide which rows a run gets, or how often it goes round. */
export function steeringOf(plan: Plan): Set<string> {
  return readBy(plan, (cell) => cell.kind === 'branch' || choosesRows(cell));
}

/** Whether this cell's success delivers the rows that the failed one stood in the way of. */
export function makesGood(graph: Graph, failed: string, cell: Cell): boolean {
  const each = graph.loopOf(failed);
  const loop = each === undefined ? undefined : graph.cell(each);
  const collected = loop?.kind === 'each' ? loop.collect : undefined;
  const queue = new Set([failed]);
  const goals: Cell[] = [];
  for (const id of queue) {
    if (graph.stops(each).has(id) || !graph.has(id)) continue;
    const next = graph.cell(id);
    if (!next.disabled && (['save', 'http', 'call', 'each'].includes(next.kind) || id === collected)) goals.push(next);
    else for (const further of graph.successors(next)) queue.add(further);
  }
  if (goals.length === 0) return cell.id === failed;
  const standsIn = (goal: Cell): boolean =>
    goal.kind === 'save' && cell.kind === 'save' && goal.table === cell.table && !usualCells(graph).has(cell.id);
  return goals.some((goal) => goal.id === cell.id || standsIn(goal));
}

function choosesRows(cell: Cell): boolean {
  if (cell.kind === 'transform') return cell.steps.some(({ kind }) => kind === 'filter');
  return ['each', 'call', 'read'].includes(cell.kind) || kindOf(cell).effect === 'reads';
}

/** The cells that a run can come to without a failure. */
function usualCells(graph: Graph): Set<string> {
  const cells = new Set([graph.first]);
  for (const id of cells) if (graph.has(id)) for (const next of graph.successors(graph.cell(id))) cells.add(next);
  return cells;
}

/** The names that such cells read, directly or by way of other variables. */
function readBy(plan: Plan, counts: (cell: Cell) => boolean): Set<string> {
  const cells = plan.compiled();
  const read = (uses: readonly Partial<Usage>[]): string[] => uses.flatMap(({ reads = [] }) => [...reads]);
  const names = new Set(cells.flatMap(({ cell, prepared }) => (counts(cell) ? read(prepared.uses) : [])));
  const uses = cells.flatMap(({ prepared }) => prepared.uses);
  for (const name of names) {
    const initial = plan.variables.find((variable) => variable.name === name)?.default ?? {};
    for (const source of read([initial, ...uses.filter(({ writes }) => writes?.has(name))])) names.add(source);
  }
  return names;
}
