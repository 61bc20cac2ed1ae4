/** The parts of the File System Access API that only Chromium has, and so TypeScript does not. */
interface Permitted {
  queryPermission(options: { mode: 'readwrite' }): Promise<PermissionState>;
  requestPermission(options: { mode: 'readwrite' }): Promise<PermissionState>;
}
type Picking = { showDirectoryPicker?(options: { mode: 'readwrite' }): Promise<FileSystemDirectoryHandle> };

const WRITING = { mode: 'readwrite' } as const;

export const canChooseFolders = (): boolean => 'showDirectoryPicker' in window;

/** Undefined if the user backs out. */
export function chooseFolder(): Promise<FileSystemDirectoryHandle | undefined> {
  return (window as Picking).showDirectoryPicker!(WRITING).catch((error: Error) =>
    error.name === 'AbortError' ? undefined : Promise.reject(error)
  );
}

/** A browser can forget its permission when the last tab closes. Asking again needs a click. */
export async function mayWrite(folder: FileSystemDirectoryHandle, how: 'query' | 'request'): Promise<boolean> {
  return (await (folder as unknown as Permitted)[`${how}Permission`](WRITING)) === 'granted';
}
