import { parseNotebook, type Notebook } from '$lib/notebook/notebook';
import { outcomeOf, type RunOutcome, type RunRecord } from '$lib/runtime/run/record';
import { KEYS } from '../format';
import { DEFINITIONS, readRun } from './runs';
import { scan } from '../backends/storage';
import type { Workspace } from '../workspace';
import type { Write } from './repository';

export interface RunFilter {
  notebook?: string;
  status?: RunOutcome | 'undone' | 'warned';
  trigger?: RunRecord['trigger'];
  schedule?: string;
  /** Started at or after this instant, and before that one. */
  from?: number;
  to?: number;
}

/** From the latest. */
export async function* findRuns(workspace: Workspace, filter: RunFilter = {}): AsyncGenerator<RunRecord> {
  const { status, from = -Infinity, to = Infinity } = filter;
  for await (const [, text] of scan(workspace.storage, KEYS.runs, { reverse: true })) {
    const stored = JSON.parse(text) as RunRecord;
    if (stored.startedAt < from || stored.startedAt >= to) continue;
    if ((['notebook', 'trigger', 'schedule'] as const).some((key) => filter[key] && filter[key] !== stored[key]))
      continue;
    const run = stored.status === 'running' ? ((await readRun(workspace, stored.id)) ?? stored) : stored;
    if (!status || hasStatus(run, status)) yield run;
  }
}

/** A definition never changes, and is named by its text's hash. */
const definitions = new Map<string, Notebook>();

/** The notebook as the run knew it. */
export async function definitionOf(workspace: Workspace, { definition }: RunRecord): Promise<Notebook> {
  if (!definitions.has(definition)) {
    const { source } = (await DEFINITIONS.read(workspace, definition))!;
    definitions.set(definition, parseNotebook(source));
  }
  return definitions.get(definition)!;
}

export async function runsWithCheckpoint({ storage }: Workspace): Promise<Set<string>> {
  const prefix = KEYS.checkpoint('');
  return new Set((await storage.keys(prefix)).map((key) => key.slice(prefix.length)));
}

/** Finds the records without which these runs cannot be resumed, and gives the write that deletes them. */
export async function checkpointDeletion({ storage }: Workspace, runs: readonly string[]): Promise<Write> {
  const outputs = await Promise.all(runs.map((run) => storage.keys(KEYS.outputs(run))));
  return (group) => {
    for (const key of [...runs.map(KEYS.checkpoint), ...outputs.flat()]) group.put(key, null);
  };
}

function hasStatus(run: RunRecord, status: Required<RunFilter>['status']): boolean {
  if (status === 'undone') return run.undoneAt !== undefined;
  return status === 'warned' ? run.warningCount > 0 : outcomeOf(run) === status;
}
