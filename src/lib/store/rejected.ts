import type { RejectedRows, RunRecord } from '$lib/engine/run-record';
import { TEXT } from '$lib/formula/term';
import { converter } from '$lib/model/conversion';
import { fail, inField } from '$lib/model/error';
import type { CommitGroup } from './commit-group';
import { BY_HAND, KEYS } from './format';
import { rejectedPrefix } from './runs';
import type { Workspace } from './workspace';
import { Writer } from './writer';

const ALL_REJECTED = 'rejected/';

/** `settled` is the run that replayed the row, or `hand` where a person discarded it. */
type StoredEntry = RejectedRows['rows'][number] & { settled?: string };
type StoredBatch = Omit<RejectedRows, 'rows'> & { rows: StoredEntry[] };

export type RejectedState = 'waiting' | 'replayed' | 'discarded';

export interface RejectedEntry extends StoredEntry {
  /** Its record's key, and its place there. */
  id: string;
  state: RejectedState;
  batch: Omit<RejectedRows, 'rows'>;
}

/** The runs that set rows aside, the latest first. */
export async function runsWithRejected({ storage }: Workspace): Promise<string[]> {
  const keys = await storage.keys(ALL_REJECTED, { reverse: true });
  return [...new Set(keys.map((key) => key.split('/')[1]))];
}

/**
 * The rows that a run set aside. Those of an undone run are not listed, nor those of a replay that did not end well,
 * whose own rows are still waiting. Undoing a replay makes its rows wait again.
 */
export async function rejectedIn(workspace: Workspace, run: string): Promise<RejectedEntry[]> {
  const record = await workspace.read<RunRecord>(KEYS.run(run));
  if (record?.undoneAt !== undefined || (record?.trigger === 'replay' && record.status !== 'succeeded')) return [];
  const states = new Map<string | undefined, RejectedState>([
    [undefined, 'waiting'],
    [BY_HAND, 'discarded']
  ]);
  const entries: RejectedEntry[] = [];
  for (const [key, text] of await workspace.storage.range(rejectedPrefix(run))) {
    for (const [at, { rows, ...batch }] of (JSON.parse(text) as StoredBatch[]).entries()) {
      for (const [index, entry] of rows.entries()) {
        const { settled } = entry;
        if (!states.has(settled)) {
          const replay = await workspace.read<RunRecord>(KEYS.run(settled!));
          states.set(settled, replay?.undoneAt === undefined ? 'replayed' : 'waiting');
        }
        entries.push({ ...entry, id: `${key} ${at} ${index}`, state: states.get(settled)!, batch });
      }
    }
  }
  return entries;
}

/** Changes stored entries within a commit group, which must not have written their records yet. */
export async function amend(group: CommitGroup, ids: readonly string[], change: Partial<StoredEntry>): Promise<void> {
  const records = new Map<string, StoredBatch[]>();
  for (const id of ids) {
    const [key, at, index] = id.split(' ');
    const batches = records.get(key) ?? (await group.workspace.read<StoredBatch[]>(key));
    if (!batches) continue;
    records.set(key, batches);
    Object.assign(batches[Number(at)].rows[Number(index)], change);
  }
  for (const [key, batches] of records) group.put(key, batches);
}

/** Names some waiting rows of one cell in one run: those with these ids, or all. */
export interface RejectedChoice {
  run: string;
  notebook: string;
  cell: string;
  ids?: readonly string[];
}

/** Works on the chosen rows that are still waiting. Only one tab or process does so at a time, so none is taken twice. */
export async function withWaiting<T>(
  workspace: Workspace,
  { run, notebook, cell, ids }: RejectedChoice,
  work: (entries: RejectedEntry[]) => Promise<T>
): Promise<T> {
  const release = (await workspace.storage.tryClaim('replay')) ?? fail('replay.busy');
  try {
    const chosen = ids && new Set(ids);
    const entries = (await rejectedIn(workspace, run)).filter(
      ({ id, state, batch }) =>
        state === 'waiting' && batch.notebook === notebook && batch.cell === cell && (chosen?.has(id) ?? true)
    );
    return await work(entries.length > 0 ? entries : fail('replay.noneWaiting'));
  } finally {
    release();
  }
}

export function discardRejected(workspace: Workspace, choice: RejectedChoice): Promise<void> {
  return amendWaiting(workspace, choice, () => ({ settled: BY_HAND }));
}

/** Puts new values, given as text by column name, in a waiting row. A time with no offset is in `timeZone`. */
export function correctRejected(
  workspace: Workspace,
  choice: RejectedChoice & { ids: [string] },
  texts: Record<string, string>,
  timeZone: string
): Promise<void> {
  return amendWaiting(workspace, choice, ({ batch, row: old, emptied }) => {
    const row = batch.columns.map((column, at) => {
      if (!Object.hasOwn(texts, column.name)) return old[at];
      const read = converter(TEXT, column, { tables: workspace, timeZone });
      return inField(column.name, () => read(texts[column.name] || null));
    });
    return { row, emptied: emptied?.filter((at) => row[at] === null) };
  });
}

function amendWaiting(
  workspace: Workspace,
  choice: RejectedChoice,
  changeOf: (first: RejectedEntry) => Partial<StoredEntry>
): Promise<void> {
  return withWaiting(workspace, choice, (entries) => {
    const [ids, change] = [entries.map(({ id }) => id), changeOf(entries[0])];
    return new Writer(workspace, BY_HAND).once((group) => amend(group, ids, change));
  });
}
