import type { Conflict, HeldRow, TableType } from '../protocol/protocol';
import type { RuleRunner } from '../runner/rule-runner';

const LISTED_ROWS = 100;

/** `back` tells a rule's sides apart. `type` is the table's, unless that is gone. */
export type ListedConflict = Conflict & { back?: boolean; type?: TableType };

/** An item's first held rows and latest conflicts. Each is kept by the side that it befell. */
export interface SyncJournal {
  held: (HeldRow & { table: string; back: boolean; type?: TableType })[];
  conflicts: ListedConflict[];
  /** How many conflicts there have been, listed or not. */
  logged: number;
  /** A side that is out of reach is left out. */
  complete: boolean;
}

export async function readJournal(runner: RuleRunner, item: number): Promise<SyncJournal> {
  const { source, destination } = runner.setting;
  const journal: SyncJournal = { held: [], conflicts: [], logged: 0, complete: true };
  const streams = (await runner.status()).streams.filter((each) => each.item === item);
  for (const { id, back, to: table, heldPages, conflicts } of streams) {
    const receiver = back ? source : destination;
    if (receiver.status.state !== 'connected') {
      journal.complete = false;
      continue;
    }
    if (heldPages.length + conflicts === 0) continue;
    const type = (await receiver.call('describe', { asks: [] })).tables.find((each) => each.id === table);
    if (heldPages.length > 0) {
      const { rows } = await receiver.call('held', { table, stream: id, pages: heldPages.slice(0, 8) });
      journal.held.push(...rows.slice(0, LISTED_ROWS).map((row) => ({ ...row, table, back, type })));
    }
    if (conflicts === 0) continue;
    journal.logged += conflicts;
    journal.conflicts.push(
      ...(await receiver.call('conflicts', { table, stream: id })).conflicts.map((each) => ({ ...each, back, type }))
    );
  }
  journal.conflicts.sort((a, b) => b.at - a.at);
  return journal;
}
