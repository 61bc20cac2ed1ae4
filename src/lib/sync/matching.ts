import { attributeIndex } from '$lib/model/object-type';
import type { RowId } from '$lib/model/table';
import type { Draft } from '$lib/store/draft';
import { existenceOf, globalIdsOf, type StoredRow } from '$lib/store/page';
import type { Table } from '$lib/store/table';

export interface Match {
  id: RowId;
  /** Only the key ties them, and one replica made both: two rows of the sender may be after one key. */
  twin: boolean;
  /** Further live rows that it is too. */
  others?: RowId[];
}

/**
 * The stored row that an incoming one is. A shared global id decides, so a row whose key was edited is still the same
 * row. Else the main key does, and the two rows share their global ids from then on.
 */
export function matchRow(table: Table | Draft, incoming: StoredRow): Match | undefined {
  const globalIds = globalIdsOf(incoming.meta);
  const known =
    globalIds.length === 1
      ? table.findGlobal(globalIds[0])
      : [...new Set(globalIds.flatMap((each) => table.findGlobal(each)))];
  const live = known.filter((id) => table.row(id));
  if (live.length > 0) return { id: live[0], twin: false, others: live.length > 1 ? live.slice(1) : undefined };

  const existence = (id: RowId): string => existenceOf(table.stored(id).meta);
  const latest = (ids: readonly RowId[]): RowId | undefined =>
    ids.length === 0 ? undefined : ids.reduce((a, b) => (existence(a) > existence(b) ? a : b));
  const buried = latest(known);
  const asBuried = buried === undefined ? undefined : { id: buried, twin: false };
  const [key] = table.type.keys;
  const since = existenceOf(incoming.meta);
  if (!key || (asBuried && (incoming.meta.deleted || existence(asBuried.id) >= since))) return asBuried;

  const values = key.map((name) => incoming.values[attributeIndex(table.type, name)]);
  if (values.includes(null)) return asBuried;
  const holder: RowId | undefined = table.find(key, values)[0];
  const isTwin = (id: RowId): boolean => {
    const origins = globalIdsOf(table.stored(id).meta).map(originOf);
    return globalIds.some((each) => origins.includes(originOf(each)));
  };
  if (!incoming.meta.deleted && holder !== undefined) return { id: holder, twin: isTwin(holder) };
  if (asBuried) return asBuried;

  // A deletion takes a row that it never met only if that row had the key first. Where either got the key by an edit,
  // they are different rows, and the deletion is likely someone's way out of their clash.
  const other = incoming.meta.deleted ? holder : latest(table.findDeleted(key, values));
  if (other === undefined || isTwin(other)) return undefined;
  const keptKey = [incoming, table.stored(other)].every(({ meta }) => key.every((name) => !meta.fieldStamps?.[name]));
  const deletedLater = incoming.meta.deleted ? since > existence(other) : existence(other) > since;
  return keptKey && deletedLater ? { id: other, twin: false } : undefined;
}

const originOf = (globalId: string): string => globalId.slice(0, globalId.indexOf(':'));
