import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import { IGNORED, isUnknown, whyUnknown, type Marked, type Unknown } from '$lib/core/values/unknown';
import type { Column } from '$lib/core/values/value';
import type { Item, StepContext } from './step';
import type { SummaryName } from '../../option-lists';

/** Fails where rows are missing from a step's input. */
export function requireAllRows({ missing }: StepContext): void {
  if (missing) fail('unknown.rows', { cause: missing });
}

/** Gives a check that fails if a row's group is unknown. The row may belong to any group, so no total is sure. */
export function groupGuard(fields: readonly Column[], by: readonly number[], items: readonly Item[]): () => void {
  const at = by.find((at) => items.some(({ values }) => isUnknown(values[at])));
  if (at === undefined) return () => undefined;
  const reason = unknownValues(fields[at].name, items.map(({ values }) => values[at]).filter(isUnknown));
  return () => {
    throw new LoadbookError(reason);
  };
}

/**
 * Gives a check for the values of one group, before they are totalled. It fails for one that was not found, and names
 * those of all the groups. For an ignored error it gives an unknown value, which stands in for the total.
 */
export function totalGuard(
  { take, field, at }: { take: SummaryName; field: string; at: number },
  items: readonly Item[],
  context: StepContext
): (values: readonly Marked[]) => Unknown | undefined {
  // A count asks only whether there is a value.
  const counts = (value: Marked): value is Unknown =>
    isUnknown(value) && !(take === 'count' && value.kind === 'unmatched');
  const isMiss = (value: Marked): value is Unknown => counts(value) && value.kind !== 'ignored';
  let reason: Message | undefined;
  let warned = false;
  return (values) => {
    if (!values.some(counts)) return undefined;
    if (values.some(isMiss))
      throw new LoadbookError((reason ??= unknownValues(field, items.map((item) => item.values[at]).filter(isMiss))));
    if (!warned && values.some((value) => value !== null && !isUnknown(value))) {
      warned = true;
      context.warn(message('unknown.total', { field }));
    }
    return IGNORED;
  };
}

const unknownValues = (field: string, values: Unknown[]): Message =>
  message('unknown.values', { field, count: values.length, cause: whyUnknown(values) });
