import type { RowId } from '$lib/core/types/table';
import type { CommitGroup } from '$lib/store/commits/commit-group';
import { bucketOf } from '$lib/store/pages/row-bucket';
import type { Workspace } from '$lib/store/workspace';
import { RESENT_ROWS, type Request, type SyncCursor } from '../protocol/protocol';
import { keptRows } from '$lib/store/repositories/sync';

/**
 * The sender's ids of the rows that a one-way stream leaves unequal, because the receiver has edited, deleted or
 * supplied them itself. It gives the next ones in order.
 */
export async function readKeptRows(workspace: Workspace, { table, stream, after }: Request<'kept'>): Promise<RowId[]> {
  const ids = (await keptRows(table, stream).list(workspace)).flat();
  return ids.filter((id) => id > after).slice(0, RESENT_ROWS);
}

/** Of the rows that a batch has tried, only `kept` are listed from now on. Gives how many the stream then has. */
export async function storeKeptRows(
  group: CommitGroup,
  { table, stream, rows, retried, progress }: Request<'merge'>,
  before: SyncCursor | undefined,
  kept: readonly RowId[]
): Promise<number | undefined> {
  const records = keptRows(table, stream);
  const known = before?.plan === progress.plan ? (before.kept ?? 0) : 0;
  if (before?.kept && known === 0) await records.clear(group);
  const tried = new Set(known > 0 ? [...retried, ...rows.map(({ id }) => id)] : []);
  let count = known;
  for (const page of new Set([...tried, ...kept].map(bucketOf))) {
    const old = known > 0 ? ((await records.read(group.workspace, page)) ?? []) : [];
    const now = [...old.filter((id) => !tried.has(id)), ...kept.filter((id) => bucketOf(id) === page)];
    if (String(now.sort((a, b) => a - b)) !== String(old)) records.put(group, page, now.length > 0 ? now : null);
    count += now.length - old.length;
  }
  return count || undefined;
}
