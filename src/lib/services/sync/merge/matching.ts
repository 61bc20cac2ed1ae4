import { attributeIndex } from '$lib/core/types/object-type';
import type { RowId } from '$lib/core/types/table';
import type { Draft } from '$lib/store/commits/draft';
import { existenceOf, globalIdsOf, replicaOfGlobalId, type StoredRow } from '$lib/store/pages/row-meta';
import { involves } from '$lib/store/commits/stamp';
import type { Table } from '$lib/store/pages/table';
import { outlives, type Trace } from './deletion';

export interface Match {
  id: RowId;
  /** Only the key ties them, and one replica made both: two rows of the sender may be after one key. */
  twin: boolean;
  /** Further live rows that it is too. */
  others?: RowId[];
}

/** The stored rows, deleted ones too, that have any of these global ids. */
export function rowsNamed(table: Table | Draft, globalIds: readonly string[]): readonly RowId[] {
  if (globalIds.length === 1) return table.findGlobal(globalIds[0]);
  return [...new Set(globalIds.flatMap((each) => table.findGlobal(each)))];
}

/** Whether one replica made both this stored row and a row with these global ids. */
export function sharesOrigin(table: Table | Draft, id: RowId, globalIds: readonly string[]): boolean {
  const origins = globalIdsOf(table.stored(id).meta).map(replicaOfGlobalId);
  return globalIds.some((each) => origins.includes(replicaOfGlobalId(each)));
}

/** Of deletions that share a global id with a live row, the one that it has to answer to. */
export function tombstoneOf<T extends Trace>(deletions: readonly T[], live: Trace): T | undefined {
  const theirs = deletions.filter((each) =>
    live.globalIds.some((id) => involves(existenceOf(each), replicaOfGlobalId(id)))
  );
  return theirs.find((each) => outlives(existenceOf(each), live)) ?? theirs[0];
}

/**
 * The stored row that an incoming live one is. A shared global id decides, so a row whose key was edited is still the
 * same row. Else the main key does, among live rows, and the two share their global ids from then on. With
 * `force`, a deletion here does not stand, so it does not keep the row from the one that has taken its key.
 */
export function matchRow(table: Table | Draft, incoming: StoredRow, force: boolean): Match | undefined {
  const globalIds = globalIdsOf(incoming.meta);
  const known = rowsNamed(table, globalIds);
  const live = known.filter((id) => table.row(id));
  if (live.length > 0) return { id: live[0], twin: false, others: live.length > 1 ? live.slice(1) : undefined };

  const trace = known.length > 0 ? traceOf(incoming) : undefined;
  const grave =
    trace &&
    tombstoneOf(
      known.map((id) => ({ id, ...traceOf(table.stored(id)) })),
      trace
    );
  const buried = grave && { id: grave.id, twin: false };
  const [key] = table.type.keys;
  if (!key || (grave && !force && outlives(existenceOf(grave), trace))) return buried;

  const values = key.map((name) => incoming.values[attributeIndex(table.type, name)]);
  const holder: RowId | undefined = values.includes(null) ? undefined : table.find(key, values)[0];
  return holder === undefined ? buried : { id: holder, twin: sharesOrigin(table, holder, globalIds) };
}

export const traceOf = ({ meta }: StoredRow): Trace => ({
  globalIds: globalIdsOf(meta),
  stamp: meta.stamp,
  fieldStamps: meta.fieldStamps
});
