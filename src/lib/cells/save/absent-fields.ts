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
  { upsert: { rules, attributes }, incoming, verdicts }: UpsertComparison,
  formulas: readonly Formula[],
  { rows, parameters, gapsOf }: Pick<CellContext, 'rows' | 'parameters' | 'gapsOf'>
): void {
  const field = gapsOf()?.absent;
  if (field === undefined) return;
  const table = rules.scope.tables.table(rules.type.id);
  attributes.forEach((name, at) => {
    if (incoming.some((row) => row && row[at] !== null)) return;
    const position = attributeIndex(rules.type, name);
    const cleared = verdicts.flatMap(({ outcome, id }, index) =>
      outcome === 'changed' && table.row(id!)![position] !== null ? index : []
    );
    const doubted = cleared.length > 0 && rows.row(cleared[0]).map((value) => value ?? IGNORED);
    if (doubted && isUnknown(formulas[at].evaluateMarked(doubted, parameters)))
      fail('unknown.wouldClear', { field, name, count: cleared.length });
  });
}
