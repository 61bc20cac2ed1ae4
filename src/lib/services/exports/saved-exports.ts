import { exportChunks } from '$lib/table/view/export';
import { select } from '$lib/table/view/query';
import type { JobProgress } from '$lib/core/job-progress';
import { datetimeAt, pad, partsOf, today } from '$lib/core/time/calendar';
import { daysOf } from '$lib/core/time/date-range';
import { fail } from '$lib/core/error';
import { exportFileName, type SavedExport } from '$lib/core/views/export';
import { EXPORTS, savedExports, withChosen } from '$lib/store/repositories/exports';
import { BY_HAND } from '$lib/store/format';
import { tableDataset } from '$lib/store/pages/table-dataset';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';

/** One to run, by its id or its name. */
export async function findExport(workspace: Workspace, wanted: string): Promise<SavedExport> {
  const all = await savedExports(workspace);
  const found = all.find(({ id }) => id === wanted) ?? all.find(({ name }) => name === wanted);
  if (found?.lost !== undefined) fail('types.exportUnsure', { name: found.name, field: found.lost });
  return found ?? fail('export.unknown', { name: wanted, known: all.map(({ name }) => name).join(', ') || '—' });
}

/** The command line finds an export by its name, so no two share one. */
export function storeExport(workspace: Workspace, saved: SavedExport): Promise<void> {
  const name = saved.name.trim();
  if (name === '') fail('export.needsName');
  fileNameOf(workspace, saved);
  return new Writer(workspace, BY_HAND).once(async (group) => {
    const others = (await savedExports(workspace)).filter(({ id }) => id !== saved.id);
    if (others.some((other) => other.name === name)) fail('export.nameTaken', { name });
    EXPORTS.put(group, saved.id, withChosen(workspace.types, { ...saved, name }));
  });
}

export function deleteExport(workspace: Workspace, id: string): Promise<void> {
  return EXPORTS.write(workspace, id, null);
}

/** The name that the file would have now. `{from}` and `{to}` are the days of its relative range, else today. */
export function fileNameOf(workspace: Workspace, saved: SavedExport, now = workspace.now()): string {
  const { fileName, view, format, timeZone } = saved;
  const date = today(now, timeZone);
  const { hour, minute } = partsOf(datetimeAt(now), timeZone);
  const [from, to] = daysOf(view.filters?.find(({ during }) => during)?.during ?? 'today', date);
  const parts = new Map(Object.entries({ date, time: pad(hour, 2) + pad(minute, 2), from, to }));
  const name = fileName.replace(/\{([^{}]*)\}/g, (whole, part: string) => {
    return parts.get(part) ?? fail('export.unknownPart', { part: whole, known: `{${[...parts.keys()].join('}, {')}}` });
  });
  return exportFileName(name, format, workspace.head.sample);
}

export interface ExportedFile {
  name: string;
  count: number;
  chunks: AsyncGenerator<string | Uint8Array>;
}

/** The file of a saved export, from the latest commit and today's date. */
export async function openExport(
  workspace: Workspace,
  saved: SavedExport,
  progress?: JobProgress
): Promise<ExportedFile> {
  const { timeZone } = saved;
  const now = workspace.now();
  const dataset = await tableDataset(workspace, saved.table);
  const selection = await select(dataset, saved.view, { today: today(now, timeZone), timeZone });
  const name = fileNameOf(workspace, saved, now);
  const title = `${workspace.head.sample ? 'SAMPLE ' : ''}${saved.name}`;
  return { name, count: selection.positions.length, chunks: exportChunks(selection, saved, title, progress) };
}
