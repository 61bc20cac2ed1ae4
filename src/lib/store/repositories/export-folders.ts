import Dexie, { type Table } from 'dexie';

let folders: Table<FileSystemDirectoryHandle, string> | undefined;

/**
 * The folders chosen for saved exports. A handle is not JSON and means nothing on another machine, so they are kept in
 * a database of their own, outside every workspace.
 */
export function exportFolders(): Table<FileSystemDirectoryHandle, string> {
  if (!folders) {
    const database = new Dexie('loadbook-folders');
    database.version(1).stores({ folders: '' });
    folders = database.table('folders');
  }
  return folders;
}
