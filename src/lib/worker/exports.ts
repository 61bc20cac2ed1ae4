import type { Rows } from '$lib/cells/cell';
import { exportChunks } from '$lib/table/view/export';
import { outputSheet } from '$lib/table/view/output-sheet';
import { select } from '$lib/table/view/query';
import type { Message } from '$lib/messages/message';
import { fail, reasonOf } from '$lib/core/error';
import {
  EXPORT_FORMATS,
  exportFileName,
  type ExportFormat,
  type ExportOptions,
  type SavedExport
} from '$lib/core/views/export';
import type { View } from '$lib/core/views/view';
import { exportFolders } from '$lib/store/repositories/export-folders';
import { randomId } from '$lib/store/format';
import {
  deleteExport,
  fileNameOf,
  findExport,
  openExport,
  savedExports,
  storeExport
} from '$lib/store/repositories/saved-exports';
import type { Workspace } from '$lib/store/workspace';
import { followed, jobsApi } from './jobs';
import type { WorkspaceId } from './protocol';
import { calendarOf, openSource, type OpenSource, type RowSource } from './row-source';
import { workspaceOf } from './workspaces';

/** `ticket` is the page's name for this export, by which it follows and cancels it. */
export interface ExportJob extends ExportOptions {
  ticket: string;
}

export interface ListedExport {
  saved: SavedExport;
  /** What its file would be called now. */
  file: string;
  folder?: FileSystemDirectoryHandle;
}

/** Each piece becomes a blob at once, which the browser can move out of memory. */
async function fileOf(name: string, format: ExportFormat, chunks: AsyncIterable<string | Uint8Array>): Promise<File> {
  const parts: Blob[] = [];
  for await (const chunk of chunks) parts.push(new Blob([chunk as BlobPart]));
  return new File(parts, name, { type: EXPORT_FORMATS[format].type });
}

function exportOf(open: () => Promise<OpenSource>, view: View, job: ExportJob): Promise<File> {
  return followed(job.ticket, async (progress) => {
    const { workspace, name: source, sheet, calendar } = await open();
    const name = exportFileName(view.pivot ? `${source}-pivot` : source, job.format, workspace.head.sample);
    const title = name.slice(0, name.lastIndexOf('.'));
    return fileOf(name, job.format, exportChunks(await select(sheet, view, calendar), job, title, progress));
  });
}

function exportView(source: RowSource, view: View, job: ExportJob): Promise<File> {
  return exportOf(() => openSource(source), view, job);
}

/** For other worker methods: rows that are neither a table nor a cell's, as the file `name`. */
export function exportRows(
  workspace: Workspace,
  name: string,
  { columns, rows }: Rows,
  timeZone: string,
  job: ExportJob
): Promise<File> {
  const open = async (): Promise<OpenSource> => {
    await workspace.open(columns.flatMap(({ to }) => to ?? []));
    return {
      workspace,
      name,
      sheet: outputSheet(workspace, { columns, rows }),
      calendar: calendarOf(workspace, timeZone)
    };
  };
  return exportOf(open, {}, job);
}

const folderKey = (workspace: Workspace, id: string): string => `${workspace.head.replica}/${id}`;

async function listExports(id: WorkspaceId): Promise<ListedExport[]> {
  const workspace = await workspaceOf(id);
  const all = await savedExports(workspace);
  const folders = await exportFolders().bulkGet(all.map((saved) => folderKey(workspace, saved.id)));
  return all.map((saved, at) => ({ saved, file: fileNameOf(workspace, saved), folder: folders[at] }));
}

/** What the file would be called now, or why it could not be. */
async function exportName(id: WorkspaceId, saved: SavedExport): Promise<{ name?: string; problem?: Message }> {
  const workspace = await workspaceOf(id);
  try {
    return { name: fileNameOf(workspace, saved) };
  } catch (error) {
    return { problem: reasonOf(error) };
  }
}

/** One with an empty id is new. A view that cannot be read is refused. */
async function saveExport(id: WorkspaceId, saved: SavedExport): Promise<void> {
  const workspace = await workspaceOf(id);
  await openExport(workspace, saved);
  await storeExport(workspace, { ...saved, id: saved.id || randomId() });
}

async function removeExport(id: WorkspaceId, saved: string): Promise<void> {
  await deleteExport(await workspaceOf(id), saved);
  await setExportFolder(id, saved, undefined);
}

async function setExportFolder(id: WorkspaceId, saved: string, folder?: FileSystemDirectoryHandle): Promise<void> {
  const key = folderKey(await workspaceOf(id), saved);
  await (folder ? exportFolders().put(folder, key) : exportFolders().delete(key));
}

function runExport(id: WorkspaceId, wanted: string, ticket: string): Promise<File> {
  return followed(ticket, async (progress) => {
    const workspace = await workspaceOf(id);
    const saved = await findExport(workspace, wanted);
    const { name, chunks } = await openExport(workspace, saved, progress);
    return fileOf(name, saved.format, chunks);
  });
}

/** Runs a saved export into the folder that was chosen for it, and gives the file's name. It replaces one of that name, unless that is another export's. */
export async function exportToFolder(id: WorkspaceId, wanted: string, ticket = randomId()): Promise<string> {
  const workspace = await workspaceOf(id);
  const { id: saved, name } = await findExport(workspace, wanted);
  const folder = (await exportFolders().get(folderKey(workspace, saved))) ?? fail('export.noFolderChosen', { name });
  const file = await runExport(id, saved, ticket);
  for (const other of await listExports(id)) {
    if (other.saved.id !== saved && other.file === file.name && (await other.folder?.isSameEntry(folder)))
      fail('export.sameFile', { name, other: other.saved.name, file: file.name });
  }
  try {
    const target = await folder.getFileHandle(file.name, { create: true });
    await file.stream().pipeTo(await target.createWritable());
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error.name === 'NotAllowedError') fail('export.notAllowed', { name, folder: folder.name });
    fail('export.cannotWrite', { name: `${folder.name}/${file.name}`, detail: error.message });
  }
  return file.name;
}

export const exportsApi = {
  ...jobsApi,
  exportView,
  listExports,
  exportName,
  saveExport,
  removeExport,
  setExportFolder,
  runExport,
  exportToFolder
};
