import { gatherFiles } from '$lib/cells/file/gather';
import { UNATTENDED } from '$lib/io/formats/bytes';

/** Files as a picker gives them, from their names and their texts or bytes. */
export const chosen = (files: Record<string, string | Uint8Array>) =>
  Object.entries(files).map(([name, data]) => ({ name, blob: new Blob([data as BlobPart]) }));

/** The same, as a run is given them. */
export const gathered = (files: Record<string, string | Uint8Array>) => gatherFiles(chosen(files), UNATTENDED);
