import { fromPlainRows, type UnknownAt } from '$lib/cells/plain-rows';
import type { Output } from '$lib/cells/cell';
import type { RejectedRows } from '$lib/runtime/run/record';
import { TEXT } from '$lib/formula/term';
import type { Message } from '$lib/messages/message';
import { converter } from '$lib/core/values/conversion';
import { fail, inField } from '$lib/core/error';
import { keyText } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';
import type { CommitGroup } from '../commits/commit-group';
import { BY_HAND } from '../format';
import { ALL_REJECTED, rejectedPrefix, RUNS, type StoredRejected } from './runs';
import type { Workspace } from '../workspace';
import { Writer } from '../commits/writer';
import { type Write } from './repository';
import { type Release } from '../backends/storage';
import { sameData } from '$lib/core/same-data';

/** What is added to a row after it was set aside. */
export interface Amendment {
  /** The replay that saved it, the later load that superseded it, or `hand` where a person discarded it. */
  settled?: string;
  superseded?: true;
  /** What that run did with it. */
  outcome?: Message;
  /** The row as its load gave it, once a person has corrected it. */
  uncorrected?: Row;
}

type StoredEntry = RejectedRows['rows'][number] & Amendment;
type StoredBatch = Omit<StoredRejected, 'rows'> & { rows: StoredEntry[] };

export type RejectedState = 'waiting' | 'replayed' | 'superseded' | 'discarded';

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

/** The revision in which each run first set rows aside, from the earliest run. */
export async function firstRejections({ storage }: Workspace): Promise<Map<string, number>> {
  const revisions = new Map<string, number>();
  for (const key of await storage.keys(ALL_REJECTED)) {
    const [, run, revision] = key.split('/');
    if (!revisions.has(run)) revisions.set(run, Number.parseInt(revision));
  }
  return revisions;
}

/** Whether this run, or with none named any run, has set rows aside. */
export async function hasRejected({ storage }: Workspace, run?: string): Promise<boolean> {
  return (await storage.keys(run === undefined ? ALL_REJECTED : rejectedPrefix(run), { limit: 1 })).length > 0;
}

/** The run that set aside the entry with this id. */
export const runOfEntry = (id: string): string => id.split('/')[1];

/** Only one tab or process changes rejected rows at a time, and a second is refused. */
export async function claimRejected({ storage }: Workspace): Promise<Release> {
  return (await storage.tryClaim('replay')) ?? fail('replay.busy');
}

/** Gives the write that stores what `rewrite` makes of each turn's rows in a run. */
export async function rewrittenRejected(
  { storage }: Workspace,
  run: string,
  rewrite: (turn: RejectedRows) => RejectedRows
): Promise<Write> {
  const changed = (await storage.range(rejectedPrefix(run))).flatMap(([key, text]) => {
    const before = JSON.parse(text) as RejectedRows[];
    const after = before.map(rewrite);
    return sameData(before, after) ? [] : { key, after };
  });
  return (group) => changed.forEach(({ key, after }) => group.put(key, after));
}

/** The rows that a run set aside. Those of an undone run are not listed, and those that an undone run settled wait again. */
export async function rejectedIn(workspace: Workspace, run: string): Promise<RejectedEntry[]> {
  const record = await RUNS.read(workspace, run);
  if (record?.undoneAt !== undefined || (record?.trigger === 'replay' && record.status !== 'succeeded')) return [];
  const settlers = new Map<string, { undone: boolean; again: Set<string> }>();
  const stateOf = async ({ settled, superseded, outcome, row }: StoredEntry): Promise<RejectedState> => {
    if (settled === undefined) return 'waiting';
    if (settled === BY_HAND) return 'discarded';
    if (!settlers.has(settled)) {
      const undone = (await RUNS.read(workspace, settled))?.undoneAt !== undefined;
      // A stored replay that told no outcomes has the rows that it rejected again as its own.
      const again = outcome ? [] : await storedIn(workspace, settled);
      settlers.set(settled, { undone, again: new Set(again.map((entry) => keyText(entry.uncorrected ?? entry.row))) });
    }
    const { undone, again } = settlers.get(settled)!;
    return undone ? 'waiting' : superseded || again.has(keyText(row)) ? 'superseded' : 'replayed';
  };
  const entries: RejectedEntry[] = [];
  for (const entry of await storedIn(workspace, run)) entries.push({ ...entry, state: await stateOf(entry) });
  return entries;
}

async function storedIn({ storage }: Workspace, run: string): Promise<Omit<RejectedEntry, 'state'>[]> {
  let batch: RejectedEntry['batch'];
  return (await storage.range(rejectedPrefix(run))).flatMap(([key, text]) =>
    (JSON.parse(text) as StoredBatch[]).flatMap(({ rows, continued, ...turn }, at) => {
      if (!continued) batch = turn;
      return rows.map((entry, index) => ({ ...entry, id: `${key} ${at} ${index}`, batch }));
    })
  );
}

/** The replays that have settled rows of this run. */
export async function replaysOf(workspace: Workspace, run: string): Promise<string[]> {
  const settlers = (await storedIn(workspace, run)).flatMap(({ settled, superseded }) =>
    settled === undefined || settled === BY_HAND || superseded ? [] : settled
  );
  return [...new Set(settlers)];
}

/** The changes that make the rows which these runs settled wait again. */
export async function reopenedWithout(workspace: Workspace, runs: readonly string[]): Promise<Map<string, Amendment>> {
  const changes = new Map<string, Amendment>();
  for (const run of await runsWithRejected(workspace)) {
    for (const { id, settled } of await storedIn(workspace, run))
      if (runs.includes(settled!)) changes.set(id, { settled: undefined, superseded: undefined, outcome: undefined });
  }
  return changes;
}

/** Changes stored entries, by id, within a commit group that must not have written their records yet. */
export async function amend(group: CommitGroup, changes: Iterable<[string, Partial<StoredEntry>]>): Promise<void> {
  const records = new Map<string, StoredBatch[]>();
  for (const [id, change] of changes) {
    const [key, at, index] = id.split(' ');
    const batches = records.get(key) ?? (await group.workspace.read<StoredBatch[]>(key));
    if (!batches) continue;
    records.set(key, batches);
    Object.assign(batches[Number(at)].rows[Number(index)], change);
  }
  for (const [key, batches] of records) group.put(key, batches);
}

/** The rows of each time that a cell ran. */
export function byTurn(entries: readonly RejectedEntry[]): RejectedEntry[][] {
  const turns = new Map<unknown, RejectedEntry[]>();
  for (const entry of entries) if (!turns.get(entry.batch)?.push(entry)) turns.set(entry.batch, [entry]);
  return [...turns.values()];
}

/** The rows of one turn as the input of the cell that set them aside. An extract takes them as texts. */
export function inputOf(turn: readonly RejectedEntry[], asTexts: boolean): Output {
  const { columns } = turn[0].batch;
  const rows = turn.map(({ row }) => row);
  if (asTexts) {
    const cut = { columns: columns.map(({ name }) => name), rows: rows as (string | null)[][] };
    return { bytes: new Uint8Array(), cut };
  }
  const emptied = turn.flatMap(({ emptied = [], missed = {} }, index) =>
    emptied.map((at): UnknownAt => [index, at, missed[at]?.kind, missed[at]?.source, missed[at]?.key])
  );
  return fromPlainRows({ columns, rows, gaps: { emptied } });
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
  const release = await claimRejected(workspace);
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
  return amendWaiting(workspace, choice, () => ({ settled: BY_HAND, outcome: undefined }));
}

/** Puts new values, given as text by column name, in a waiting row. A time with no offset is in `timeZone`. */
export function correctRejected(
  workspace: Workspace,
  choice: RejectedChoice & { ids: [string] },
  texts: Record<string, string>,
  timeZone: string
): Promise<void> {
  return amendWaiting(workspace, choice, ({ batch, row: old, emptied, uncorrected = old }) => {
    const row = batch.columns.map((column, at) => {
      if (!Object.hasOwn(texts, column.name)) return old[at];
      const read = converter(TEXT, column, { tables: workspace, timeZone });
      return inField(column.name, () => read(texts[column.name] || null));
    });
    return { row, uncorrected, emptied: emptied?.filter((at) => row[at] === null) };
  });
}

function amendWaiting(
  workspace: Workspace,
  choice: RejectedChoice,
  changeOf: (first: RejectedEntry) => Partial<StoredEntry>
): Promise<void> {
  return withWaiting(workspace, choice, (entries) => {
    const change = changeOf(entries[0]);
    return new Writer(workspace, BY_HAND).once((group) =>
      amend(
        group,
        entries.map(({ id }) => [id, change])
      )
    );
  });
}
