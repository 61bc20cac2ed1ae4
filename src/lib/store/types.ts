import { Migration, type Impact } from '$lib/engine/migration';
import { RowRules } from '$lib/engine/row-rules';
import { supposing } from '$lib/engine/type-formulas';
import type { Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import { TypeCatalog, type ObjectType } from '$lib/model/object-type';
import { isSystemType } from '$lib/model/system-types';
import type { TypeDefinition } from '$lib/model/type-definition';
import { withoutPlaces, withRenames, type Renames } from '$lib/model/type-edits';
import { sameType } from '$lib/model/value';
import { BY_HAND } from './format';
import { systemFormsKey, writtenType } from './forms';
import { newMistakes } from './library';
import { definitionOf, findRuns } from './run-list';
import { forgetChanges, migrateTables } from './table-migration';
import { listUses, Uses, type OtherUses, type Use } from './uses';
import { dropViews } from './views';
import type { Workspace } from './workspace';
import { Writer } from './writer';

export interface TypeChange {
  definition: TypeDefinition;
  /** The definition that was edited. A new type has none. */
  was?: TypeDefinition;
  /** New ids of the type's own attributes by old ones. `definition` already has the new. */
  renames?: Renames;
  /** For defaults, and for dates that become datetimes. */
  timeZone: string;
}

export interface Review extends Impact {
  /** The attributes that are renamed, retyped or removed, and that something uses. */
  used: { attribute: string; uses: Use[] }[];
}

/**
 * Stores a type, and carries its rows and its descendants' over in the same commit. Where there is anything to
 * know first, it stores nothing and gives a review. A review with no blockers is passed back as `accepted`.
 */
export function saveType(
  workspace: Workspace,
  change: TypeChange,
  accepted?: Review,
  others?: OtherUses
): Promise<Review | undefined> {
  return new Writer(workspace, BY_HAND).once(async (group) => {
    const { definition, was, timeZone, renames = new Map<string, string>() } = change;
    const { id } = definition;
    const before = workspace.types;
    if (!was && before.has(id)) fail('types.taken', { id });
    if (was && (was.id !== id || was.parent !== definition.parent)) fail('types.fixed');
    if (was && JSON.stringify(await writtenType(workspace, id)) !== JSON.stringify(was)) fail('types.stale', { id });

    const after = catalogAfter(before, change);
    const tables = supposing(workspace, { types: after });
    const [mistake] = await newMistakes(workspace, tables, definition);
    if (mistake) throw new LoadbookError(mistake.cause);
    if (isSystemType(id)) return void group.put(systemFormsKey(id), definition.forms ?? null);

    const scope = { timeZone, now: () => workspace.now() };
    const migrations: Migration[] = [];
    for (const old of before.tables) {
      const type = after.get(old.id);
      if (!workspace.head.tables[old.id] || JSON.stringify(old) === JSON.stringify(type)) continue;
      const rules = new RowRules(type, { ...scope, tables });
      await workspace.open([old.id, ...rules.tables]);
      migrations.push(
        new Migration(old, rules, renamesIn(before, old.id, id, renames), { ...scope, tables: workspace })
      );
    }
    const impacts = migrations.map((migration) => migration.impact(workspace.table(migration.before.id)));
    const all = (what: keyof Impact): Message[] => impacts.flatMap((impact) => impact[what]);
    const used = was ? await usedAttributes(workspace, after, id, renames, others) : [];
    const review: Review = { blockers: all('blockers'), cautions: all('cautions'), used };
    const needsConsent =
      review.cautions.length + used.length > 0 && JSON.stringify(review) !== JSON.stringify(accepted);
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

/** The catalog as it would be once the change is saved. */
export function catalogAfter(types: TypeCatalog, { definition, renames = new Map() }: TypeChange): TypeCatalog {
  return isSystemType(definition.id)
    ? types
    : types.with([definition, ...descendantsAfter(types, definition, renames)]);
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

/** The renames that reach a type from its ancestor `from`. One that switched the attribute off may have its own of that id. */
function renamesIn(types: TypeCatalog, id: string, from: string, renames: Renames): Renames {
  const lineage = types.lineage(id);
  const omitted = lineage.slice(0, lineage.indexOf(from)).flatMap((each) => types.definition(each).omit ?? []);
  return new Map(lineage.includes(from) ? [...renames].filter(([old]) => !omitted.includes(old)) : []);
}

/** A type's descendants follow its renames, and their forms lose the attributes that it loses. */
function descendantsAfter(types: TypeCatalog, definition: TypeDefinition, renames: Renames): TypeDefinition[] {
  const { id } = definition;
  if (!types.has(id)) return [];
  const remains = (name: string): boolean =>
    name in (definition.attributes ?? {}) ||
    (!(name in (types.definition(id).attributes ?? {})) && !definition.omit?.includes(name));
  const gone = types.get(id).attributes.flatMap(({ name }) => (renames.has(name) || remains(name) ? [] : name));
  return types.own
    .filter((each) => each.id !== id && types.lineage(each.id).includes(id))
    .map((each) => ({
      ...withRenames(
        withoutPlaces(
          each,
          gone.filter((name) => !(name in (each.attributes ?? {})))
        ),
        renamesIn(types, each.id, id, renames)
      ),
      omit: each.omit?.map((name) => renames.get(name) ?? name)
    }));
}

async function usedAttributes(
  workspace: Workspace,
  after: TypeCatalog,
  id: string,
  renames: Renames,
  others?: OtherUses
): Promise<Review['used']> {
  const { attributes } = after.get(id);
  const changed = workspace.types
    .get(id)
    .attributes.filter(
      (old) => renames.has(old.name) || !attributes.some((each) => each.name === old.name && sameType(each, old))
    );
  if (changed.length === 0) return [];
  const index = await Uses.of(workspace, others);
  const used = await Promise.all(
    changed.map(async ({ name }) => ({ attribute: name, uses: await index.ofAttribute(id, name) }))
  );
  return used.filter(({ uses }) => uses.length > 0);
}
