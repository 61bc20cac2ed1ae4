import { checkLoadedSize } from '$lib/io/formats/bytes';
import { fail, inField } from '$lib/core/error';

/** The bytes of a file that the user chose. One past the size limit is refused unread. */
export async function fileBytes(file: File): Promise<Uint8Array> {
  inField(file.name, () => checkLoadedSize(file.size));
  return new Uint8Array(await file.arrayBuffer().catch(() => fail('app.fileChanged', { name: file.name })));
}
