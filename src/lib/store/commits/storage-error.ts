import { message } from '$lib/messages/message';
import { LoadbookError, StorageError } from '$lib/core/error';

export function storageError(error: unknown): StorageError {
  if (error instanceof LoadbookError) return new StorageError(error.reason);
  // IndexedDB can report a full disk as an abort, with the cause inside.
  const { name, code, inner } = error as { name?: string; code?: string; inner?: { name?: string } };
  const full = [name, inner?.name].includes('QuotaExceededError') || code === 'SQLITE_FULL';
  return new StorageError(full ? message('store.full') : message('store.failed', { detail: String(error) }));
}
