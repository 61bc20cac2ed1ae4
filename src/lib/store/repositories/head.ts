import type { Storage } from '../backends/storage';
import { KEYS, type Head } from '../format';

/** The head of a workspace that is not open, in whatever format it is. Undefined if the storage has no workspace. */
export async function storedHead(storage: Storage): Promise<Head | undefined> {
  const [text] = await storage.read([KEYS.head]);
  return text === undefined ? undefined : (JSON.parse(text) as Head);
}
