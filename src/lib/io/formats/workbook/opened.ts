import { SMALL_FILE_BYTES, type Bytes } from '../bytes';
import type { Content } from '../content';
import type { Sheet } from '../sheet';

const opened = new WeakMap<Bytes, { encoding?: string; sheets: Pick<WeakRef<Sheet[]>, 'deref'> }>();

/**
 * The editor reads a file again at each change of a field, and opening one may take a whole pass. A run keeps its
 * replies, so the sheets of a small one are only held weakly.
 */
export async function openedOnce({ bytes, encoding }: Content, open: () => Promise<Sheet[]>): Promise<Sheet[]> {
  const known = opened.get(bytes);
  const sheets = (known?.encoding === encoding && known?.sheets.deref()) || (await open());
  const held = bytes.length > SMALL_FILE_BYTES ? { deref: () => sheets } : new WeakRef(sheets);
  opened.set(bytes, { encoding, sheets: held });
  return sheets;
}
