import type { Notebook } from '$lib/notebook/notebook';
import type { LogEntry } from '$lib/runtime/run/record';
import { fail } from '$lib/core/error';
import type { RowId } from '$lib/core/types/table';
import { prunable, pruneRuns, storeRetention } from './prune';
import type { Retention } from '$lib/store/repositories/retention';
import { SCHEDULES } from '$lib/store/repositories/schedules';
import { resumptionOf } from '../runs/resume';
import { rowHistory, type RowEvent } from '$lib/store/repositories/row-history';
import { definitionOf, findRuns, type RunFilter } from '$lib/store/repositories/run-list';
import { DEFINITIONS, readLog, readRun } from '$lib/store/repositories/runs';
import { authorOf, cardOf, type Author, type RunCard } from './run-cards';
import { differenceOf, type Difference } from '../undo/preview';
import type { Workspace } from '$lib/store/workspace';
import { hasRejected } from '$lib/store/repositories/rejected';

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

export async function runList(workspace: Workspace, filter: RunFilter, limit: number): Promise<Some<RunCard>> {
  return firstOf(findRuns(workspace, filter), limit, (record) => cardOf(workspace, record));
}

export async function runDetails(workspace: Workspace, run: string): Promise<RunDetails> {
  const record = (await readRun(workspace, run)) ?? fail('runs.notFound');
  return {
    ...(await cardOf(workspace, record)),
    notebook: await definitionOf(workspace, record),
    scheduleName: record.schedule && (await SCHEDULES.read(workspace, record.schedule))?.name,
    resumable: !(await resumptionOf(workspace, run, true)).refusal,
    hasRejected: await hasRejected(workspace, run)
  };
}

/** A text that a run has used, as a notebook file. */
export async function definitionFile(workspace: Workspace, notebook: string, definition: string): Promise<File> {
  const stored = await DEFINITIONS.read(workspace, definition);
  const { source } = stored ?? fail('runs.notFound');
  return new File([source], `${notebook}-${definition.slice(0, 8)}.yaml`, { type: 'application/yaml' });
}

/** A page past the end is the last one. */
export async function logPage(
  workspace: Workspace,
  run: string,
  from: number,
  size: number,
  problems = false
): Promise<LogPage> {
  const all = await readLog(workspace, run);
  const entries = problems ? all.filter(({ level }) => level === 'errors' || level === 'warning') : all;
  const start = Math.max(0, Math.min(from, Math.floor((entries.length - 1) / size) * size));
  return { from: start, count: entries.length, entries: entries.slice(start, start + size) };
}

export async function rowChanges(
  workspace: Workspace,
  table: string,
  row: RowId,
  limit: number
): Promise<Some<RowChange>> {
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

export async function keepRuns(workspace: Workspace, rule: Retention): Promise<void> {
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

/** How many runs this rule would delete. */
export async function prunedBy(workspace: Workspace, rule: Retention): Promise<number> {
  return (await prunable(workspace, rule)).runs.length;
}
