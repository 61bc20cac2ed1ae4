import type { Notebook } from '$lib/notebook/notebook';
import type { LogEntry } from '$lib/runtime/run/record';
import { fail } from '$lib/core/error';
import type { RowId } from '$lib/core/types/table';
import { prunable, pruneRuns, readRetention, storeRetention, type Retention } from '$lib/services/schedules/prune';
import { scheduleKey, type Schedule } from '$lib/services/schedules/schedule';
import { KEYS } from '$lib/store/format';
import { resumptionOf } from '$lib/services/runs/resume';
import { rowHistory, type RowEvent } from '$lib/store/repositories/row-history';
import { definitionOf, findRuns, type RunFilter } from '$lib/store/repositories/run-list';
import { readLog, readRun, rejectedPrefix } from '$lib/store/repositories/runs';
import type { WorkspaceId } from './protocol';
import { authorOf, cardOf, type Author, type RunCard } from './run-cards';
import { differenceOf, undoApi, type Difference } from './undo';
import { workspaceOf } from './workspaces';

/** The first items of a longer list. */
export interface Some<T> {
  items: T[];
  more: boolean;
}

export interface RunDetails extends RunCard {
  notebook: Notebook;
  scheduleName?: string;
  resumable: boolean;
  hasRejected: boolean;
}

export interface RowChange extends Pick<RowEvent, 'kind' | 'time'> {
  author: Author;
  differences: Difference[];
}

export interface LogPage {
  from: number;
  count: number;
  entries: LogEntry[];
}

async function runList(id: WorkspaceId, filter: RunFilter, limit: number): Promise<Some<RunCard>> {
  const workspace = await workspaceOf(id);
  return firstOf(findRuns(workspace, filter), limit, (record) => cardOf(workspace, record));
}

async function runDetails(id: WorkspaceId, run: string): Promise<RunDetails> {
  const workspace = await workspaceOf(id);
  const record = (await readRun(workspace, run)) ?? fail('runs.notFound');
  return {
    ...(await cardOf(workspace, record)),
    notebook: await definitionOf(workspace, record),
    scheduleName: record.schedule && (await workspace.read<Schedule>(scheduleKey(record.schedule)))?.name,
    resumable: !(await resumptionOf(workspace, run, true)).refusal,
    hasRejected: (await workspace.storage.keys(rejectedPrefix(run), { limit: 1 })).length > 0
  };
}

/** A text that a run has used, as a notebook file. */
async function definitionFile(id: WorkspaceId, notebook: string, definition: string): Promise<File> {
  const stored = await (await workspaceOf(id)).read<{ source: string }>(KEYS.definition(definition));
  const { source } = stored ?? fail('runs.notFound');
  return new File([source], `${notebook}-${definition.slice(0, 8)}.yaml`, { type: 'application/yaml' });
}

/** A page past the end is the last one. */
async function logPage(id: WorkspaceId, run: string, from: number, size: number, problems = false): Promise<LogPage> {
  const all = await readLog(await workspaceOf(id), run);
  const entries = problems ? all.filter(({ level }) => level === 'errors' || level === 'warning') : all;
  const start = Math.max(0, Math.min(from, Math.floor((entries.length - 1) / size) * size));
  return { from: start, count: entries.length, entries: entries.slice(start, start + size) };
}

async function rowChanges(id: WorkspaceId, table: string, row: RowId, limit: number): Promise<Some<RowChange>> {
  const workspace = await workspaceOf(id);
  const { attributes } = workspace.types.table(table);
  return firstOf(rowHistory(workspace, table, row), limit, async ({ kind, time, writer, before, after }) => ({
    kind,
    time,
    author: await authorOf(workspace, writer),
    differences: attributes
      .filter(({ name }) => Object.hasOwn(after, name) && (kind !== 'added' || after[name] !== null))
      .map((field) => differenceOf(workspace, field, before[field.name], after[field.name]))
  }));
}

async function keepRuns(id: WorkspaceId, rule: Retention): Promise<void> {
  const workspace = await workspaceOf(id);
  await storeRetention(workspace, rule);
  await pruneRuns(workspace);
}

async function firstOf<From, To>(
  all: AsyncIterable<From>,
  limit: number,
  show: (item: From) => Promise<To>
): Promise<Some<To>> {
  const items: To[] = [];
  for await (const item of all) {
    if (items.length === limit) return { items, more: true };
    items.push(await show(item));
  }
  return { items, more: false };
}

export const historyApi = {
  ...undoApi,
  runList,
  runDetails,
  definitionFile,
  logPage,
  rowChanges,
  keepRuns,
  runRetention: async (id: WorkspaceId): Promise<Retention> => readRetention(await workspaceOf(id)),
  prunedBy: async (id: WorkspaceId, rule: Retention): Promise<number> =>
    (await prunable(await workspaceOf(id), rule)).runs.length
};
