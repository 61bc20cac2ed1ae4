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
  await rewriteChanges(group, (change, author) => {
    const migration = migrations.find(({ before }) => before.id === change.table);
    if (!migration) return change;
    const updated = change.updated.map((entry) => ({ ...entry, ...carried(migration, entry) }));
    // A deleted row is about to lose what the new type cannot hold. Noted here, that keeps an undo from bringing it back short.
    const deleted = change.deleted?.map(({ id, writer }) => {
      const { values } = group.workspace.table(change.table).stored(id);
      const lost = migration.sources.flatMap(({ from, convert }) =>
        from && convert(values[from.index]) === undefined ? [[from.name, values[from.index]] as const] : []
      );
      const before = Object.fromEntries(lost);
      if (lost.length === 0) return { id, writer };
      updated.push({ id, writer, ...carried(migration, { before, after: before }) });
      return { id, writer: author };
    });
    return { ...change, updated, deleted };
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

/** An old value that the new type cannot hold stays as it was, so an undo reports it. A row id would pass for another table's. */
function carried({ sources }: Migration, entry: Difference): Difference {
  const difference: Difference = { before: {}, after: {} };
  for (const { attribute, from, convert, filler } of sources) {
    if (!from || !(from.name in entry.before)) continue;
    for (const side of ['before', 'after'] as const) {
      const old = entry[side][from.name];
      const value = convert(old);
      difference[side][attribute.name] =
        value === undefined ? (typeof old === 'number' ? `#${old}` : old) : (value ?? filler);
    }
  }
  return difference;
}

async function rewriteChanges(
  group: CommitGroup,
  rewrite: (change: Change, writer: string) => Change | undefined
): Promise<void> {
  const rewritten = new Map<string, Change[]>();
  for await (const [key, text] of scan(group.workspace.storage, 'changes/')) {
    const changes = (JSON.parse(text) as Change[]).flatMap((change) => rewrite(change, key.split('/')[1]) ?? []);
    if (JSON.stringify(changes) !== text) rewritten.set(key, changes);
  }
  for (const [key, changes] of rewritten) group.put(key, changes.length > 0 ? changes : null);
}
