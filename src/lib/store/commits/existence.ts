import { runUndoneBy } from '../format';
import { EXISTENCE, existenceOf, globalIdsOf, replicaOfGlobalId, type RowMeta } from '../pages/row-meta';
import { justAfter, ownPart, replicaOf, stamp, succeeding, together } from './stamp';

/**
 * A row is there as long as it has a supply that no deletion has seen: an observed-remove set. A live row's existence
 * stamp lists its supplies, one for each replica that made it or brought it back. A deleted row's lists all that its
 * deleters had seen.
 */
export type Stamps = Pick<RowMeta, 'stamp' | 'fieldStamps'>;

/** The key in a live row's `fieldStamps` for the deletions that have seen only some of its supplies. */
export const WITHDRAWN = '#id';

/** A replica that gave the row a global id has supplied it, even if no stamp says when. */
export function suppliesOf(row: Stamps, globalIds: readonly string[]): string {
  return together(existenceOf(row), ...globalIds.map((each) => stamp(1, 0, replicaOfGlobalId(each))));
}

export const suppliersOf = (meta: RowMeta): string[] => suppliesOf(meta, globalIdsOf(meta)).split(' ').map(replicaOf);

/** The stamps of all that was written to a row's fields. */
export function editsOf({ stamp, fieldStamps }: Stamps): string[] {
  const fields = Object.entries(fieldStamps ?? {}).filter(([name]) => name !== EXISTENCE && name !== WITHDRAWN);
  return [stamp, ...fields.map(([, stamped]) => stamped)];
}

/** Whether a replica has supplied a row since its last edit. */
export function vouchesFor(replica: string, row: Stamps): boolean {
  const supply = existenceOf(row)
    .split(' ')
    .find((each) => replicaOf(each) === replica);
  return supply !== undefined && editsOf(row).every((each) => ownPart(each) <= supply);
}

/** An undo is no one's decision that the row should go, and its stamp says so, as that of a value moved on by a rule does. */
export const isUndo = (deletion: string): boolean => ownPart(deletion).endsWith('+');

/** The field stamps of a row that has this existence from here on. */
export function withExistence({ fieldStamps }: Stamps, existence: string): Record<string, string> {
  const stamps: Record<string, string> = { ...fieldStamps, [EXISTENCE]: existence };
  delete stamps[WITHDRAWN];
  return stamps;
}

/** The existence of a row that `writer` deletes or, if it is deleted, brings back. */
export function toggled(meta: RowMeta, writer: string, now: string): string {
  if (meta.deleted) return succeeding(existenceOf(meta), now);
  const own = runUndoneBy(writer) === undefined ? now : justAfter(now);
  return together(own, suppliesOf(meta, globalIdsOf(meta)), ...editsOf(meta));
}
