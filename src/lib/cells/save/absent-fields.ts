import type { Formula } from '$lib/formula/term';
import { fail } from '$lib/core/error';
import { attributeIndex } from '$lib/core/types/object-type';
import { IGNORED, isUnknown } from '$lib/core/values/unknown';
import type { CellContext } from '../cell';
import type { UpsertComparison } from './upsert';

/**
 * A field that no row of a document has may be empty, or may have been renamed. So a save of those rows fails rather
 * than clear an attribute that none of them has a value for, unless its mapping says what an empty value stands for.
 * `formulas` are those of the mapped attributes.
 */
export function refuseClearing(
  comparison: UpsertComparison,
  formulas: readonly Formula[],
  { rows, parameters, gapsOf }: Pick<CellContext, 'rows' | 'parameters' | 'gapsOf'>
): void {
  const field = gapsOf()?.absent;
  if (field === undefined) return;
  const { upsert, incoming, ids } = comparison;
  const { rules, attributes } = upsert;
  const table = rules.scope.tables.table(rules.type.id);
  attributes.forEach((name, at) => {
    const vector = incoming.rows.vectors[at];
    if (ids.some((_, index) => !incoming.failed.has(index) && vector.marked(index) !== null)) return;
    const position = attributeIndex(rules.type, name);
    const cleared = comparison.having('changed').filter((index) => table.row(ids[index])![position] !== null);
    const doubted = cleared.length > 0 && rows.row(cleared[0]).map((value) => value ?? IGNORED);
    if (doubted && isUnknown(formulas[at].evaluateMarked(doubted, parameters)))
      fail('unknown.wouldClear', { field, name, count: cleared.length });
  });
}
