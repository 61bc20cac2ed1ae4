import { Renaming } from '$lib/notebook/renaming/definitions';
import { supposing } from '$lib/validation/type-formulas';
import { TypeCatalog } from '$lib/core/types/object-type';
import { isSystemType } from '$lib/core/types/system-types';
import type { Tables } from '$lib/core/types/table';
import type { TypeDefinition } from '$lib/core/types/type-definition';
import { withoutPlaces, withRenames, type Renames } from '$lib/core/types/type-edits';

export interface TypeChange {
  definition: TypeDefinition;
  /** The definition that was edited. A new type has none. */
  was?: TypeDefinition;
  /** New ids of the type's own attributes by old ones. `definition` already has the new. */
  renames?: Renames;
  /** For defaults, and for values that become or stop being datetimes. By default the workspace's. */
  timeZone?: string;
}

/** The types and the library as they would be once the change is saved. Their formulas and forms follow its renames. */
export function changedBy(tables: Tables, change: TypeChange): Tables {
  const { definition, renames = new Map() } = change;
  if (isSystemType(definition.id)) return tables;
  const types = tables.types.with([definition, ...descendantsAfter(tables.types, definition, renames)]);
  if (renames.size === 0) return supposing(tables, { types });
  const renaming = renamingOf(tables, change);
  return supposing(tables, {
    types: new TypeCatalog(types.own.map((each) => renaming.type(each, types.get(each.id).attributes))),
    library: renaming.library()
  });
}

export function renamingOf(tables: Tables, { definition, renames = new Map() }: TypeChange): Renaming {
  return new Renaming(tables, (type) => renamesIn(tables.types, type, definition.id, renames));
}

/** The renames that reach a type from its ancestor `from`. One that switched the attribute off may have its own of that id. */
export function renamesIn(types: TypeCatalog, id: string, from: string, renames: Renames): Renames {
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
