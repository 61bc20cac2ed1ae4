import type { Migration } from '$lib/engine/migration';
import type { Values } from '$lib/model/value';
import type { CommitGroup } from './commit-group';
import type { Change } from './format';
import { scan } from './storage';

/**
 * Rewrites tables for their changed types. Deleted rows and the records that undo reads are rewritten too, or an
 * undo would bring back a removed attribute's values, or values of the old type.
 */
export async function migrateTables(group: CommitGroup, migrations: readonly Migration[]): Promise<void> {
  if (migrations.length === 0) return;
  await rewriteChanges(group, (change) => {
    const migration = migrations.find(({ before }) => before.id === change.table);
    if (!migration) return change;
    const updated = change.updated.map((entry) => ({ ...entry, ...carried(migration, entry) }));
    return { ...change, updated };
  });
  for (const { before, sources } of migrations) {
    group.rewriteColumns(
      before.id,
      (values, length) =>
        Object.fromEntries(
          sources.map(({ attribute, from, convert, filler }) => [
            attribute.name,
            Array.from({ length }, (_, slot) => convert((from && values[from.name]?.[slot]) ?? null) ?? filler)
          ])
        ),
      new Map(sources.flatMap(({ attribute, from }) => (from ? [[from.name, attribute.name]] : [])))
    );
  }
}

/** For a table that is deleted: its old values go too, and no undo brings its rows into a later table of that id. */
export function forgetChanges(group: CommitGroup, table: string): Promise<void> {
  return rewriteChanges(group, (change) => (change.table === table ? undefined : change));
}

type Difference = Record<'before' | 'after', Values>;

/** An old value that the new type cannot hold is left out, so an undo keeps the present one. */
function carried({ sources }: Migration, entry: Difference): Difference {
  const difference: Difference = { before: {}, after: {} };
  for (const { attribute, from, convert, filler } of sources) {
    if (!from || !(from.name in entry.before)) continue;
    const [before, after] = [convert(entry.before[from.name]), convert(entry.after[from.name])];
    if (before === undefined || after === undefined) continue;
    difference.before[attribute.name] = before ?? filler;
    difference.after[attribute.name] = after ?? filler;
  }
  return difference;
}

async function rewriteChanges(group: CommitGroup, rewrite: (change: Change) => Change | undefined): Promise<void> {
  const rewritten = new Map<string, Change[]>();
  for await (const [key, text] of scan(group.workspace.storage, 'changes/')) {
    const changes = (JSON.parse(text) as Change[]).flatMap((change) => rewrite(change) ?? []);
    if (JSON.stringify(changes) !== text) rewritten.set(key, changes);
  }
  for (const [key, changes] of rewritten) group.put(key, changes.length > 0 ? changes : null);
}
