import type { Conflict, HeldRow, TableType } from './protocol';
import type { RuleRunner } from './rule-runner';

const LISTED_ROWS = 100;

/** `back` tells a rule's sides apart. `type` is the table's, unless that is gone. */
export type ListedConflict = Conflict & { back?: boolean; type?: TableType };

/** A rule's first held rows and latest conflicts. Each is kept by the side that it befell. */
export interface Journal {
  held: (HeldRow & { table: string; back: boolean; type?: TableType })[];
  conflicts: ListedConflict[];
  /** A side that is out of reach is left out. */
  complete: boolean;
}

export async function readJournal(runner: RuleRunner): Promise<Journal> {
  const { source, destination } = runner.setting;
  const journal: Journal = { held: [], conflicts: [], complete: true };
  for (const { id, back, to: table, heldPages, conflicts } of (await runner.status()).streams) {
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
    journal.conflicts.push(
      ...(await receiver.call('conflicts', { table, stream: id })).conflicts.map((each) => ({ ...each, back, type }))
    );
  }
  journal.conflicts.sort((a, b) => b.at - a.at);
  return journal;
}
