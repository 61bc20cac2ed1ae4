import type { RowId } from '$lib/core/types/table';
import { inboxOf, type CommitGroup } from '$lib/store/commits/commit-group';
import { ordered } from '$lib/store/format';
import { pageOf } from '$lib/store/pages/page';
import type { Workspace } from '$lib/store/workspace';
import { RESENT_ROWS, type Request, type SyncCursor } from '../protocol/protocol';

const keptOf = (table: string, stream: string): string => `${inboxOf(table)}kept/${stream}/`;

/**
 * The sender's ids of the rows that a one-way stream leaves unequal, because the receiver has edited, deleted or
 * supplied them itself. It gives the next ones in order.
 */
export async function readKeptRows(workspace: Workspace, { table, stream, after }: Request<'kept'>): Promise<RowId[]> {
  const ids = (await workspace.list<RowId[]>(keptOf(table, stream))).flat();
  return ids.filter((id) => id > after).slice(0, RESENT_ROWS);
}

/** Of the rows that a batch has tried, only `kept` are listed from now on. Gives how many the stream then has. */
export async function storeKeptRows(
  group: CommitGroup,
  { table, stream, rows, retried, progress }: Request<'merge'>,
  before: SyncCursor | undefined,
  kept: readonly RowId[]
): Promise<number | undefined> {
  const prefix = keptOf(table, stream);
  const known = before?.plan === progress.plan ? (before.kept ?? 0) : 0;
  if (before?.kept && known === 0) for (const key of await group.workspace.storage.keys(prefix)) group.put(key, null);
  const tried = new Set(known > 0 ? [...retried, ...rows.map(({ id }) => id)] : []);
  let count = known;
  for (const page of new Set([...tried, ...kept].map(pageOf))) {
    const key = prefix + ordered(page);
    const old = known > 0 ? ((await group.workspace.read<RowId[]>(key)) ?? []) : [];
    const now = [...old.filter((id) => !tried.has(id)), ...kept.filter((id) => pageOf(id) === page)];
    if (String(now.sort((a, b) => a - b)) !== String(old)) group.put(key, now.length > 0 ? now : null);
    count += now.length - old.length;
  }
  return count || undefined;
}
