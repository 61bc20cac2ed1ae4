import { isSystemFile, MAX_FILES, type ChosenFile } from '$lib/cells/file/chosen';
import { fail } from '$lib/core/error';

/** What a file input holds. The files of a folder are named by their paths in it. */
export function pickedFiles(files: Iterable<File>): ChosenFile[] {
  return Array.from(files, (blob) => {
    const [folder, ...path] = blob.webkitRelativePath.split('/');
    return { folder, name: path.join('/') || blob.name, blob };
  });
}

/** The files of a drop, with all that its folders hold. Call it while the event is being handled. */
export async function droppedFiles({ dataTransfer }: DragEvent): Promise<ChosenFile[]> {
  const items = Array.from(dataTransfer?.items ?? []).filter(({ kind }) => kind === 'file');
  const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), blob: item.getAsFile() }));
  const found: ChosenFile[] = [];
  const walk = async (directory: FileSystemDirectoryEntry, folder: string, path: string): Promise<void> => {
    for (const entry of await entriesOf(directory)) {
      const name = path + entry.name;
      if (isSystemFile(entry.name)) continue;
      if (entry.isDirectory) await walk(entry as FileSystemDirectoryEntry, folder, `${name}/`);
      else found.push({ folder, name, blob: await fileOf(entry as FileSystemFileEntry) });
      if (found.length > MAX_FILES) fail('file.tooMany', { limit: MAX_FILES });
    }
  };
  for (const { entry, blob } of dropped) {
    if (entry?.isDirectory) await walk(entry as FileSystemDirectoryEntry, entry.name, '');
    else if (blob) found.push({ name: blob.name, blob });
  }
  return found;
}

/** A reader gives a folder's entries in parts, and then an empty part. */
async function entriesOf(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const part = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (part.length === 0) return entries;
    entries.push(...part);
  }
}

const fileOf = (entry: FileSystemFileEntry): Promise<File> =>
  new Promise((resolve, reject) => entry.file(resolve, reject));
