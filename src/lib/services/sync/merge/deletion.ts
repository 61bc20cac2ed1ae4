import { editsOf, isUndo, suppliesOf, WITHDRAWN, type Stamps } from '$lib/store/commits/existence';
import { existenceOf, replicaOfGlobalId } from '$lib/store/pages/row-meta';
import { hasSeen, hasSeenAll, involves, together } from '$lib/store/commits/stamp';

/** A row without its values. That is all there is to a deletion. */
export interface Trace extends Stamps {
  globalIds: readonly string[];
}

/**
 * `taken`: the deletion's author saw the row. `supplied`: the row has a supply that they did not see. `defended`: they
 * saw every supply, but the row must stay, and is supplied anew so that it comes back wherever it has gone.
 */
export type DeletionOutcome = 'taken' | 'supplied' | 'defended';

/** All the deletions that a live row has met, with this one. */
export const withdrawalsOf = (live: Trace, deletion: Trace): string =>
  together(existenceOf(deletion), live.fieldStamps?.[WITHDRAWN] ?? '');

/** Whether a deletion has seen all that made a row. */
export const outlives = (deletion: string, live: Trace): boolean =>
  hasSeenAll(deletion, suppliesOf(live, live.globalIds));

/**
 * What becomes of a live row that shares a global id with a deletion. With `force`, what the receiver did to the row
 * counts for nothing, unless it made the row.
 */
export function fateOf(live: Trace, deletion: Trace, force: boolean): DeletionOutcome {
  const seen = withdrawalsOf(live, deletion);
  const origins = deletion.globalIds.map(replicaOfGlobalId);
  // Two of its author's rows are one here, and only one of them was deleted.
  const partial = live.globalIds.some(
    (each) => origins.includes(replicaOfGlobalId(each)) && !deletion.globalIds.includes(each)
  );
  if (force && !partial && live.globalIds.every((each) => involves(seen, replicaOfGlobalId(each)))) return 'taken';
  if (!outlives(seen, live)) return 'supplied';
  return partial || (isUndo(seen) && !editsOf(live).every((each) => hasSeen(seen, each))) ? 'defended' : 'taken';
}
