import { stringify } from 'yaml';
import type { Output } from '$lib/cells/cell';
import { draftOf, type CellDraft } from '$lib/notebook/draft';
import { Graph } from '$lib/notebook/graph';
import { parseNotebook } from '$lib/notebook/notebook';
import { Plan } from '$lib/notebook/plan';
import { replayRoute, type ReplayRoute } from '$lib/runtime/replay/route';
import { outcomesOf, inPlaceOf, isPending, type ReplayOutcome } from '$lib/runtime/replay/outcomes';
import type { RowAccount } from '$lib/cells/row-account';
import type { RunSettings } from '$lib/runtime/run/options';
import type { RunRecord } from '$lib/runtime/run/record';
import type { Runner } from '$lib/runtime/run/runner';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import type { Values } from '$lib/core/values/value';
import { bundleNotebook } from '../notebooks/bundle';
import { execute, type Execution } from './execute';
import {
  amend,
  byTurn,
  inputOf,
  withWaiting,
  type RejectedChoice,
  type RejectedEntry
} from '$lib/store/repositories/rejected';
import type { Workspace } from '$lib/store/workspace';
import { kindOf } from '$lib/cells';

export interface ReplaySettings extends Omit<RunSettings, 'files'> {
  /** Without it, a replay that would change or delete stored rows writes nothing: they may be newer than its own. */
  overwrite?: boolean;
}

export interface ReplayReport {
  /** How many rows a save took, how many it skipped as its mode says, and how many go on waiting. */
  saved: number;
  skipped: number;
  waiting: number;
  /** What became of each of the first rows, with times to be shown in `timeZone`. */
  rows: Message[];
  timeZone: string;
  /** How many stored rows it would have overwritten, where that kept it from starting. */
  overwrites?: number;
  /** The first failure of a whole turn. That turn's rows still wait. */
  error?: Message;
  /** The cell from which on the notebook was not run, though it writes more. */
  stoppedAt?: string;
}

const ROWS_TOLD = 1000;
/** No cell can have this id. */
const REPLAYED = 'replayed rows';

/**
 * Sends waiting rows through the notebook as it is now, from the cell that set them aside, with the parameters that
 * they had. Each turn of a loop is a run of its own, and its rows are marked in the commit that ends it. A row
 * that no save takes goes on waiting where it is, with its new reason.
 */
export function replayRejected(
  workspace: Workspace,
  choice: RejectedChoice,
  { overwrite, ...settings }: ReplaySettings
): Promise<ReplayReport> {
  return withWaiting(workspace, choice, async (entries) => {
    const bundle = await bundleNotebook(workspace, choice.notebook);
    const route = replayRoute(new Graph(parseNotebook(bundle)), choice.cell);
    requireValues(await Plan.create(parseNotebook(bundle), workspace, () => workspace.now()), route, entries);
    const source = sourceFor(bundle, route);
    const base = {
      ...settings,
      source,
      entries: {},
      files: new Map(),
      trigger: 'replay',
      replayOf: choice.run
    } as const;
    const run = async (turn: RejectedEntry[], more: Partial<Execution>): Promise<RunRecord> => {
      const { parameters } = turn[0].batch;
      const [first] = route.cells;
      const outputs = await outputsAgain(workspace, base, route, parameters);
      outputs[('input' in first && first.input) || REPLAYED] = inputOf(turn, kindOf(first).rawFields !== undefined);
      const start = { cell: first.id, parameters, outputs };
      return execute(workspace, { ...base, start, stopAfter: route.cells.at(-1)!.id, ...more });
    };
    const turns = byTurn(entries);
    const { timeZone } = parseNotebook(bundle);
    const report: ReplayReport = { saved: 0, skipped: 0, waiting: 0, rows: [], timeZone, stoppedAt: route.stoppedAt };
    let overwrites = 0;
    for (const turn of overwrite ? [] : turns) {
      const record = await run(turn, { dry: true });
      if (record.status === 'cancelled') return { ...report, error: failureOf(record) };
      for (const saved of route.saves.map((id) => record.cells[id]?.saved))
        overwrites += (saved?.changed ?? 0) + (saved?.deleted ?? 0);
    }
    if (overwrites > 0) return { ...report, overwrites };

    for (const turn of turns) {
      const reasons = turn.map(({ reason }) => reason);
      const accounts = new Map<string, RowAccount>();
      let rowOutcomes: ReplayOutcome[] = [];
      const record = await run(turn, {
        onAccount: (cell, account) => accounts.set(cell, account),
        onSuccess(group, { id }) {
          rowOutcomes = outcomesOf(route, reasons, accounts);
          const changes = rowOutcomes.map((rowOutcome) =>
            isPending(rowOutcome) ? { reason: rowOutcome.says } : { settled: id, outcome: rowOutcome.says }
          );
          return amend(
            group,
            changes.map((change, at) => [turn[at].id, change])
          );
        }
      });
      if (record.status !== 'succeeded') {
        report.error ??= failureOf(record);
        rowOutcomes = reasons.map((reason) => ({
          kind: 'rejected',
          says: inPlaceOf(reason, message('replay.row.failed'))
        }));
      }
      for (const rowOutcome of rowOutcomes) {
        report[isPending(rowOutcome) ? 'waiting' : rowOutcome.kind === 'skipped' ? 'skipped' : 'saved']++;
        if (report.rows.length < ROWS_TOLD) report.rows.push(rowOutcome.says);
      }
      if (record.status === 'cancelled') break;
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
    const fields = kindOf(first).rawFields?.(first) ?? [];
    // With none of the old ones gone, a parameter or variable that they lack is a new one.
    const renamed = Object.keys(parameters).some((name) => !known.includes(name)) ? read : [];
    const name =
      fields.find((field) => !columns.some((column) => column.name === field)) ??
      renamed.find((each) => !Object.hasOwn(parameters, each));
    if (name !== undefined) fail('renaming.notReplayed', { name });
  }
}

/** A replace's deleting is meant for a whole load, so a replay has none. A bad row stops no other, wherever it fails. */
function sourceFor(bundle: string, { cells, carriers }: ReplayRoute): string {
  const draft = draftOf(bundle);
  draft.cells = draft.cells.map((cell) => {
    const { replay, forReplay } = kindOf(cell);
    if (replay === 'skip' && cells.some(({ id }) => id === cell.id)) return { ...cell, disabled: true };
    return forReplay && carriers.some((each) => each.cell.id === cell.id) ? (forReplay(cell) as CellDraft) : cell;
  });
  return stringify(draft);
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
      keepsTrace: () => true,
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
