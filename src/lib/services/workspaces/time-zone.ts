import { excerpt } from '$lib/messages/message';
import { isTimeZone } from '$lib/core/time/calendar';
import { fail, StorageError } from '$lib/core/error';
import { BY_HAND } from '$lib/store/format';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';

/** Stored times are instants, so none of them changes. */
export async function setTimeZone(workspace: Workspace, timeZone: string): Promise<void> {
  if (!isTimeZone(timeZone)) fail('schedule.badZone', { value: excerpt(timeZone) });
  await new Writer(workspace, BY_HAND).once((group) => group.defineTimeZone(timeZone));
}

/** Stores this machine's zone in a workspace that has none. On a full disk that is left to its next commit. */
export async function settleTimeZone(workspace: Workspace): Promise<void> {
  if (workspace.head.timeZone) return;
  try {
    await new Writer(workspace, BY_HAND).once((group) => group.defineTimeZone(workspace.timeZone));
  } catch (error) {
    if (!(error instanceof StorageError)) throw error;
  }
}
