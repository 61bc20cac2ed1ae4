import { Migration, type Impact } from '$lib/engine/migration';
import { RowRules } from '$lib/engine/row-rules';
import { fail, LoadbookError } from '$lib/model/error';
import { TypeCatalog, type ObjectType } from '$lib/model/object-type';
import { sameData } from '$lib/model/same-data';
import { isSystemType } from '$lib/model/system-types';
import type { Tables } from '$lib/model/table';
import type { Renames } from '$lib/model/type-edits';
import { sameType } from '$lib/model/value';
import { BY_HAND } from './format';
import { systemFormsKey, writtenType } from './forms';
import { newMistakes } from './library';
import { meaning } from './notebooks';
import { definitionOf, findRuns } from './run-list';
import { forgetChanges, migrateTables } from './table-migration';
import { changedBy, renamesIn, type TypeChange } from './type-change';
import { listUses, Uses, type OtherUses, type Use } from './uses';
import { dropViews } from './views';
import type { Workspace } from './workspace';
import { Writer } from './writer';

export interface Review extends Impact {
  /** The attributes that are renamed, retyped or removed, and that something uses. */
  used: { attribute: string; uses: Use[] }[];
}

interface SaveOptions {
  accepted?: Review;
  others?: OtherUses;
  /** Called as a table's rows are tried, before anything is written. It cancels by throwing. */
  watch?(done: number, total: number): Promise<void>;
}

/**
 * Stores a type, and carries its rows and its descendants' over in the same commit. Where there is anything to
 * know first, it stores nothing and gives a review. A review with no blockers is passed back as `accepted`.
 */
export function saveType(
  workspace: Workspace,
  change: TypeChange,
  { accepted, others, watch = async () => {} }: SaveOptions = {}
): Promise<Review | undefined> {
  return new Writer(workspace, BY_HAND).once(async (group) => {
    const { definition, was, renames = new Map<string, string>() } = change;
    const { id } = definition;
    const before = workspace.types;
    if (!was && before.has(id)) fail('types.taken', { id });
    if (was && (was.id !== id || was.parent !== definition.parent)) fail('types.fixed');
    if (was && !sameData(await writtenType(workspace, id), was)) fail('types.stale', { id });

    const tables = changedBy(workspace, change);
    const after = tables.types;
    const [mistake] = await newMistakes(workspace, tables, definition);
    if (mistake) throw new LoadbookError(mistake.cause);
    if (isSystemType(id)) return void group.put(systemFormsKey(id), definition.forms ?? null);

    const migrations = await migrationsFor(workspace, tables, change);
    const impacts: Impact[] = [];
    for (const migration of migrations) {
      const table = workspace.table(migration.before.id);
      const total = table.ids().length;
      impacts.push(await migration.impact(table, (done) => watch(done, total)));
    }
    const used = was ? await usedAttributes(workspace, after, id, renames, others) : [];
    const review: Review = {
      blockers: impacts.flatMap(({ blockers }) => blockers),
      cautions: impacts.flatMap(({ cautions }) => cautions),
      conversions: impacts.flatMap(({ conversions }) => conversions),
      used
    };
    const needsConsent = Object.values(review).flat().length > 0 && !sameData(review, accepted);
    if (review.blockers.length > 0 || needsConsent) return review;

    await requireIdle(
      workspace,
      before.tables.filter((old) => columnsOf(old) !== columnsOf(after.get(old.id)))
    );
    await migrateTables(
      group,
      migrations.filter(({ rewrites }) => rewrites)
    );
    group.defineTypes(after.own);
    group.defineLibrary(tables.library);
  });
}

/** Deletes a type with its rows, their history and its views. Anything else that uses it prevents that. */
export function deleteType(workspace: Workspace, id: string, others?: OtherUses): Promise<void> {
  return new Writer(workspace, BY_HAND).once(async (group) => {
    if (isSystemType(id)) fail('objectType.system', { id });
    const { starts } = workspace.types.get(id);
    const uses = (await (await Uses.of(workspace, others)).ofType(id)).filter(({ kind }) => kind !== 'view');
    if (uses.length > 0) fail('uses.prevent', { id, uses: listUses(uses) });
    await requireIdle(workspace, [workspace.types.get(id)]);
    const rest = new TypeCatalog(workspace.types.own.filter((each) => each.id !== id));
    if (!starts) {
      await forgetChanges(group, id);
      await dropViews(group, id);
      await group.dropTable(id);
    }
    group.defineTypes(rest.own);
  });
}

/** One for each table that has had rows, and in which more than the wording changes. */
async function migrationsFor(workspace: Workspace, tables: Tables, change: TypeChange): Promise<Migration[]> {
  const scope = { timeZone: change.timeZone ?? workspace.timeZone, now: () => workspace.now() };
  const migrations: Migration[] = [];
  for (const old of workspace.types.tables) {
    const type = tables.types.get(old.id);
    const renames = renamesIn(workspace.types, old.id, change.definition.id, change.renames ?? new Map());
    if (!workspace.head.tables[old.id] || (renames.size === 0 && meaning(old) === meaning(type))) continue;
    const rules = new RowRules(type, { ...scope, tables });
    await workspace.open([old.id, ...rules.tables]);
    migrations.push(new Migration(old, rules, renames, { ...scope, tables: workspace }));
  }
  return migrations;
}

const columnsOf = ({ attributes }: ObjectType): string =>
  JSON.stringify(attributes.map(({ name, type, to }) => [name, type, to]));

/** A run reads rows by the positions that it found at its start, so a table keeps its columns while one names it. */
async function requireIdle(workspace: Workspace, tables: readonly ObjectType[]): Promise<void> {
  if (tables.length === 0) return;
  for await (const run of findRuns(workspace, { status: 'running' })) {
    const notebook = await definitionOf(workspace, run);
    const text = JSON.stringify(notebook);
    for (const { id } of tables)
      if (text.includes(id)) fail('types.busy', { id, notebook: notebook.name ?? notebook.id });
  }
}

async function usedAttributes(
  workspace: Workspace,
  after: TypeCatalog,
  type: string,
  renames: Renames,
  others?: OtherUses
): Promise<Review['used']> {
  const { attributes } = after.get(type);
  const changed = workspace.types
    .get(type)
    .attributes.filter(
      (old) => renames.has(old.name) || !attributes.some((each) => each.name === old.name && sameType(each, old))
    );
  if (changed.length === 0) return [];
  const follows = (use: Use, name: string): boolean =>
    use.kind === 'formula' &&
    renames.has(name) &&
    workspace.library.formulas.some(
      ({ id, base }) => id === use.id && base && after.has(base) && after.lineage(base).includes(type)
    );
  const index = await Uses.of(workspace, others);
  const used = await Promise.all(
    changed.map(async ({ name }) => ({
      attribute: name,
      uses: (await index.ofAttribute(type, name)).filter((use) => !follows(use, name))
    }))
  );
  return used.filter(({ uses }) => uses.length > 0);
}
