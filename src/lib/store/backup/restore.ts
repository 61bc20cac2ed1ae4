import * as z from 'zod';
import { fail, StorageError } from '$lib/core/error';
import { pauseSchedules } from '../repositories/schedules';
import { FORMAT, KEYS, randomId, type Head } from '../format';
import { writeAlone, type RecordValue, type Storage } from '../backends/storage';
import { Workspace } from '../workspace';
import { storageError } from '../commits/storage-error';
import { verifyTables } from '../pages/verify';
import { isBackedUp, type BackupHeader } from './backup-file';
import { readBackup } from './read-backup';

const BATCH_LENGTH = 4_000_000;

const headShape = z.looseObject({
  format: z.int().min(1),
  sample: z.boolean(),
  revision: z.int().min(1),
  clock: z.string(),
  sequence: z.int(),
  types: z.array(z.looseObject({ id: z.string() })),
  tables: z.record(z.string(), z.int())
});

/**
 * Fills an empty storage from a backup, as a new replica whose schedules and sync rules are paused.
 * After a failure the storage holds a part of the file, and the caller discards it.
 */
export async function restoreBackup(
  bytes: ReadableStream<Uint8Array<ArrayBuffer>>,
  storage: Storage,
  now: () => number,
  signal?: AbortSignal
): Promise<{ heading: BackupHeader; workspace: Workspace }> {
  const { heading, records } = await readBackup(bytes);
  const batch = new Map<string, RecordValue>();
  const store = async (): Promise<void> => {
    await writeAlone(storage, batch).catch((error) => Promise.reject(storageError(error)));
    batch.clear();
  };
  let length = 0;
  let head: Head | undefined;
  for await (const [key, value] of records) {
    signal?.throwIfAborted();
    if (key === KEYS.head) head = headShape.safeParse(JSON.parse(value as string)).data as Head | undefined;
    else if (isBackedUp(key)) batch.set(key, value);
    if ((length += value.length) < BATCH_LENGTH) continue;
    await store();
    length = 0;
  }
  if (!head) return fail('backup.damaged');
  if (head.format > FORMAT) fail('backup.newer', { format: head.format });
  // Two copies under one replica id would give different rows the same global id.
  batch.set(KEYS.head, JSON.stringify({ ...head, replica: randomId() }));
  await store();

  try {
    const workspace = await Workspace.open(storage, { sample: head.sample, now });
    await verifyTables(storage, Object.keys(head.tables)).catch(() => fail('backup.damaged'));
    await pauseSchedules(workspace);
    return { heading, workspace };
  } catch (error) {
    if (error instanceof StorageError) throw error;
    return fail('backup.damaged');
  }
}
