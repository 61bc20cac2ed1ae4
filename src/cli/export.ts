import { createWriteStream, existsSync, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import { randomId } from '$lib/store/format';
import { fileNameOf, findExport, openExport, savedExports } from '$lib/store/saved-exports';
import { openSqliteStorage } from '$lib/store/sqlite-storage';
import { Workspace } from '$lib/store/workspace';
import { systemClock } from '$lib/transport/clock';
import { readArguments } from './options';
import { tell, worded } from './terminal';

/** `loadbook export`. It prints the path of each file that it wrote or, with no name, the workspace's saved exports. */
export async function exportCommand(args: string[]): Promise<void> {
  const { values, positionals } = readArguments({
    args,
    allowPositionals: true,
    options: { workspace: { type: 'string' }, into: { type: 'string', default: '.' } }
  });
  const path = values.workspace ?? fail('export.needsWorkspace');
  if (!existsSync(path)) fail('export.noWorkspace', { path });
  const storage = await openSqliteStorage(path);
  try {
    const workspace = await Workspace.open(storage, { sample: false, now: systemClock.now });
    if (positionals.length === 0) {
      const all = await savedExports(workspace);
      for (const saved of all) console.log(`${worded(saved.name)}\t${fileNameOf(workspace, saved)}`);
      if (all.length === 0) tell(message('export.none'));
    }
    for (const name of positionals) await findExport(workspace, name);
    for (const name of positionals) console.log(await writeSavedExport(workspace, name, values.into));
  } finally {
    storage.close();
  }
}

/** Runs a saved export, by its id or name, and gives its file's path. A reader of the folder never sees half a file. */
export async function writeSavedExport(workspace: Workspace, wanted: string, folder: string): Promise<string> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) fail('export.noFolder', { folder });
  const { name, count, chunks } = await openExport(workspace, await findExport(workspace, wanted));
  const [path, partial] = [join(folder, name), join(folder, `.${randomId()}.part`)];
  try {
    await pipeline(chunks, createWriteStream(partial));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    if (error instanceof LoadbookError) throw error;
    fail('export.cannotWrite', { name: path, detail: (error as Error).message });
  }
  tell(message('export.written', { name, count }));
  return path;
}
