import Dexie, { type Table } from 'dexie';
import type { Workspace } from '../workspace';

let folders: Table<FileSystemDirectoryHandle, string> | undefined;

/**
 * The folders chosen for saved exports and for schedules. A handle is not JSON and means nothing on another machine, so
 * they are kept in a database of their own, outside every workspace.
 */
export function rememberedFolders(): Table<FileSystemDirectoryHandle, string> {
  if (!folders) {
    const database = new Dexie('loadbook-folders');
    database.version(1).stores({ folders: '' });
    folders = database.table('folders');
  }
  return folders;
}

/** A restored workspace is another replica, so a backup gives nobody a folder. */
export const folderKey = (workspace: Workspace, owner: string): string => `${workspace.head.replica}/${owner}`;
