import { stringify } from 'yaml';
import type { Output } from '$lib/engine/cell';
import { draftOf } from '$lib/engine/draft';
import { Graph } from '$lib/engine/graph';
import { parseNotebook } from '$lib/engine/notebook';
import { Plan } from '$lib/engine/plan';
import { PASSED_OVER, replayRoute, type ReplayRoute } from '$lib/engine/replay-route';
import type { RunSettings } from '$lib/engine/run-options';
import type { RunRecord } from '$lib/engine/run-record';
import type { Runner } from '$lib/engine/runner';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import type { Values } from '$lib/model/value';
import { bundleNotebook } from './bundle';
import { execute, type Execution } from './execute';
import { amend, rejectedIn, withWaiting, type RejectedChoice, type RejectedEntry } from './rejected';
import type { Workspace } from './workspace';

export interface ReplaySettings extends Omit<RunSettings, 'files'> {
  /** Without it, a replay that would change or delete stored rows writes nothing: they may be newer than its own. */
  overwrite?: boolean;
}

export interface ReplayReport {
  /** The rows that went through, and those that were set aside anew. */
  passed: number;
  rejectedAgain: number;
  /** How many stored rows it would have overwritten, where that kept it from starting. */
  overwrites?: number;
  /** Why it ended early. The rows that it had not finished still wait. */
  error?: Message;
  /** The cell from which on the notebook was not run, though it writes more. */
  stoppedAt?: string;
}

/** No cell can have this id. */
const REPLAYED = 'replayed rows';

/**
 * Sends waiting rows through the notebook as it is now, from the cell that set them aside, with the parameters that
 * they had. Each turn of a loop is a run of its own, and its rows are marked in the commit that ends it.
 */
export function replayRejected(
  workspace: Workspace,
  choice: RejectedChoice,
  { overwrite, ...settings }: ReplaySettings
): Promise<ReplayReport> {
  return withWaiting(workspace, choice, async (entries) => {
    const bundle = await bundleNotebook(workspace, choice.notebook);
    const route = replayRoute(new Graph(parseNotebook(bundle)), choice.cell);
    requireValues(new Plan(parseNotebook(bundle), workspace, () => workspace.now()), route, entries);
    const source = sourceFor(bundle, route);
    const base = { ...settings, source, entries: {}, files: new Map(), trigger: 'replay' } as const;
    const run = async (turn: RejectedEntry[], more: Partial<Execution>): Promise<RunRecord> => {
      const { parameters } = turn[0].batch;
      const [first] = route.cells;
      const outputs = await outputsAgain(workspace, base, route, parameters);
      outputs[('input' in first && first.input) || REPLAYED] = inputOf(turn, first.kind === 'extract');
      const start = { cell: first.id, parameters, outputs };
      return execute(workspace, { ...base, start, stopAfter: route.cells.at(-1)!.id, ...more });
    };
    const turns = new Map<unknown, RejectedEntry[]>();
    for (const entry of entries) if (!turns.get(entry.batch)?.push(entry)) turns.set(entry.batch, [entry]);

    const report: ReplayReport = { passed: 0, rejectedAgain: 0, stoppedAt: route.stoppedAt };
    let overwrites = 0;
    for (const turn of overwrite ? [] : turns.values()) {
      const record = await run(turn, { dry: true });
      if (record.status !== 'succeeded') return { ...report, error: failureOf(record) };
      for (const { saved } of route.saves.map((id) => record.cells[id]))
        overwrites += saved!.changed + (saved!.deleted ?? 0);
    }
    if (overwrites > 0) return { ...report, overwrites };

    for (const turn of turns.values()) {
      const ids = turn.map(({ id }) => id);
      const record = await run(turn, { onSuccess: (group, { id }) => amend(group, ids, { settled: id }) });
      if (record.status !== 'succeeded') return { ...report, error: failureOf(record) };
      const again = Math.min(turn.length, (await rejectedIn(workspace, record.id)).length);
      report.passed += turn.length - again;
      report.rejectedAgain += again;
    }
    return report;
  });
}

/** A field, parameter or variable that was renamed since the rows were set aside would pass for an empty one. */
function requireValues(plan: Plan, { cells, again }: ReplayRoute, entries: readonly RejectedEntry[]): void {
  const [first] = cells;
  const run = [...cells, ...again.map(({ cell }) => cell)].map(({ id }) => id);
  const uses = plan.compiled().flatMap(({ cell, prepared }) => (run.includes(cell.id) ? prepared.uses : []));
  const known = plan.attributesAt(first.id).map(({ name }) => name);
  const read = known.filter((name) => uses.some(({ reads }) => reads?.has(name)));
  for (const { columns, parameters } of new Set(entries.map(({ batch }) => batch))) {
    const fields = first.kind === 'extract' ? Object.keys(first.fields) : [];
    // With none of the old ones gone, a parameter or variable that they lack is a new one.
    const renamed = Object.keys(parameters).some((name) => !known.includes(name)) ? read : [];
    const name =
      fields.find((field) => !columns.some((column) => column.name === field)) ??
      renamed.find((each) => !Object.hasOwn(parameters, each));
    if (name !== undefined) fail('renaming.notReplayed', { name });
  }
}

/** Limits on bad rows, and a replace's deleting, are meant for a whole load, so a replay has neither. */
function sourceFor(bundle: string, { cells, saves }: ReplayRoute): string {
  const draft = draftOf(bundle);
  for (const cell of draft.cells) {
    if (!cells.some(({ id }) => id === cell.id)) continue;
    if (PASSED_OVER.has(cell.kind)) cell.disabled = true;
    if (cell.kind === 'save' && cell.mode === 'replace' && saves.includes(cell.id))
      Object.assign(cell, { mode: 'upsert', where: undefined });
    for (const part of cell.kind === 'transform' ? (cell.steps ?? []) : [cell])
      if ('rejects' in part && part.rejects) part.rejects = { percent: '100', when: part.rejects.when };
  }
  return stringify(draft);
}

function inputOf(turn: readonly RejectedEntry[], asTexts: boolean): Output {
  const { columns } = turn[0].batch;
  const rows = turn.map(({ row }) => row);
  if (asTexts) {
    const cut = { columns: columns.map(({ name }) => name), rows: rows as (string | null)[][] };
    return { bytes: new Uint8Array(), cut };
  }
  const emptied = turn.flatMap((entry, index) => (entry.emptied ?? []).map((at): [number, number] => [index, at]));
  return { columns, rows, gaps: { emptied } };
}

async function outputsAgain(
  workspace: Workspace,
  base: Execution,
  { again }: ReplayRoute,
  parameters: Values
): Promise<Record<string, Output>> {
  const outputs: Record<string, Output> = {};
  for (const { cell, input } of again) {
    let runner!: Runner;
    const record = await execute(workspace, {
      ...base,
      dry: true,
      start: { cell: cell.id, parameters, outputs: input ? { ...outputs, [REPLAYED]: outputs[input] } : outputs },
      stopAfter: cell.id,
      onStart: (started) => (runner = started)
    });
    if (record.status !== 'succeeded') throw new LoadbookError(failureOf(record));
    outputs[cell.id] = runner.traces.get(cell.id)!.output!;
  }
  return outputs;
}

function failureOf({ error }: RunRecord): Message {
  if (!error) return message('replay.cancelled');
  return error.cell ? message('at.field', { field: error.cell, cause: error.message }) : error.message;
}
