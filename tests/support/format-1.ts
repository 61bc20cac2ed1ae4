import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { writeRecords } from './storages';

/**
 * A workspace as the first release left it. LOAD has saved 1,100 entries, and then changed 512 and 1100 and deleted 3
 * and 513. TURNS has saved the entry 2001, and has stopped at 2002 because there is no currency JPY.
 */
export const OLD_ENTRIES = JSON.parse(
  gunzipSync(readFileSync(new URL('format-1-pages.json.gz', import.meta.url))).toString()
);

export async function withRecords(storage, records) {
  await writeRecords(
    storage,
    Object.entries(records).map(([key, value]) => [key, JSON.stringify(value)])
  );
  return storage;
}
