import { statSync } from 'node:fs';
import { join } from 'node:path';
import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import type { SavedExport } from '$lib/core/views/export';
import { fileNameOf, findExport, openExport } from '$lib/services/exports/saved-exports';
import { savedExports } from '$lib/store/repositories/exports';
import type { Workspace } from '$lib/store/workspace';
import { readArguments } from './options';
import { printLine } from './output';
import { tell, worded } from './terminal';
import { writeWhole } from './whole-file';
import { readWorkspaceFile, WORKSPACE_OPTION } from './workspace-file';

/** The export that this command wrote to each path. */
const writers = new Map<string, SavedExport>();

/** `loadbook export`. It prints the path of each file that it wrote or, with no name, the workspace's saved exports. */
export async function exportCommand(args: string[]): Promise<void> {
  const { values, positionals } = readArguments({
    args,
    allowPositionals: true,
    options: { ...WORKSPACE_OPTION, into: { type: 'string', default: '.' } }
  });
  await readWorkspaceFile(values.workspace, async (workspace) => {
    if (positionals.length === 0) {
      const all = await savedExports(workspace);
      for (const saved of all) await printLine(`${worded(saved.name)}\t${fileNameOf(workspace, saved)}`);
      if (all.length === 0) tell(message('export.none'));
    }
    for (const name of positionals) await findExport(workspace, name);
    for (const name of positionals) await printLine(await writeSavedExport(workspace, name, values.into));
  });
}

/** Runs a saved export, by its id or name, and gives its file's path. A reader of the folder never sees half a file. */
export async function writeSavedExport(workspace: Workspace, wanted: string, folder: string): Promise<string> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) fail('export.noFolder', { folder });
  const saved = await findExport(workspace, wanted);
  const { name, count, chunks } = await openExport(workspace, saved);
  const path = join(folder, name);
  const other = writers.get(path) ?? saved;
  if (other.id !== saved.id) fail('export.sameFile', { name: saved.name, other: other.name, file: name });
  writers.set(path, saved);
  await writeWhole(path, async (sink) => {
    const writer = sink.getWriter();
    for await (const chunk of chunks) await writer.write(Buffer.from(chunk));
    await writer.close();
  });
  tell(message('export.written', { name, count }));
  return path;
}
