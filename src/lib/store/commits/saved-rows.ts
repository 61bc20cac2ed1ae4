import type { RowId, TableChanges } from '$lib/core/types/table';
import { accessPrefix, type ReadSet } from './access';
import type { Draft } from './draft';
import { RowSet } from '../pages/row-set';
import type { Workspace } from '../workspace';

/** The stored rows that a run's saves have given, whether they wrote them or found them there. */
export class SavedRows {
  readonly #found = new Map<string, RowSet>();

  constructor(readonly run: string) {}

  /** Takes in what the run saved before it stopped. */
  async recall(workspace: Workspace): Promise<void> {
    for (const { saved } of (await workspace.list<ReadSet[]>(accessPrefix(this.run))).flat())
      if (saved) this.#foundIn(saved.table).addRanges([...saved.unchanged, ...(saved.skipped ?? [])]);
  }

  note({ table, unchanged = [], skipped = [] }: TableChanges): void {
    const found = this.#foundIn(table);
    for (const ids of [unchanged, skipped]) for (const id of ids) found.add(id);
  }

  has(table: Pick<Draft, 'type' | 'writerOf'>, id: RowId): boolean {
    return table.writerOf(id) === this.run || this.#foundIn(table.type.id).has(id);
  }

  #foundIn(table: string): RowSet {
    if (!this.#found.has(table)) this.#found.set(table, new RowSet());
    return this.#found.get(table)!;
  }
}
