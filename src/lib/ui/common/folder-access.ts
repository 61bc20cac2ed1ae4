type Mode = 'read' | 'readwrite';

/** The parts of the File System Access API that only Chromium has, and so TypeScript does not. */
interface Permitted {
  queryPermission(options: { mode: Mode }): Promise<PermissionState>;
  requestPermission(options: { mode: Mode }): Promise<PermissionState>;
}
type Picking = { showDirectoryPicker?(options: { mode: Mode }): Promise<FileSystemDirectoryHandle> };

export const canChooseFolders = (): boolean => 'showDirectoryPicker' in window;

/** Undefined if the user backs out. */
export function chooseFolder(mode: Mode = 'readwrite'): Promise<FileSystemDirectoryHandle | undefined> {
  return (window as Picking).showDirectoryPicker!({ mode }).catch((error: Error) =>
    error.name === 'AbortError' ? undefined : Promise.reject(error)
  );
}

/** A browser can forget its permission when the last tab closes. Asking again needs a click. */
export async function isAllowed(
  folder: FileSystemDirectoryHandle,
  mode: Mode,
  how: 'query' | 'request'
): Promise<boolean> {
  return (await (folder as unknown as Permitted)[`${how}Permission`]({ mode })) === 'granted';
}
