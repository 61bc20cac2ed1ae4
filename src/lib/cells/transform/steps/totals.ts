import { message, type Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { forEachIndex } from '$lib/core/event-loop';
import { IGNORED, whyUnknown, type Unknown } from '$lib/core/values/unknown';
import type { AggregateContext } from '$lib/table/aggregate';
import type { AggregateName } from '$lib/table/aggregate-names';
import type { Batch } from '$lib/table/batch';
import type { Groups } from '$lib/table/group';
import { unknownsIn } from '$lib/table/mask';
import type { StepContext } from './step';

// What keeps a step from making a total that would be wrong.

export function whyRowsMissing({ missing }: StepContext): Message | undefined {
  return missing && message('unknown.rows', { cause: missing });
}

/** A row whose group is unknown may belong to any, so no total is sure. */
export function whyUngrouped({ columns, vectors }: Batch, by: readonly number[]): Message | undefined {
  const at = by.find((at) => vectors[at].unknowns);
  return at === undefined ? undefined : unknownValues(columns[at].name, unknownsIn(vectors[at]));
}

/** Says where a failure happened. */
export type Place = (cause: Message) => Message;

export interface GuardOptions {
  take: AggregateName;
  column: number;
  place?: Place;
  /** Whether to warn when an ignored error takes the place of a total that had other values. */
  warns?: boolean;
}

/** What a group holds, as bits. */
const [VALUE, IGNORED_ERROR, MISS] = [1, 2, 4];

/**
 * Gives a check for one group's values, or undefined if none is unknown. It refuses a group with a value that was not
 * found, and names those of all the groups. For an ignored error it gives an unknown value to stand in for the total.
 */
export async function totalGuard(
  input: Batch,
  { ids, count }: Groups,
  { take, column, place = (cause) => cause, warns = true }: GuardOptions,
  context: StepContext
): Promise<((group: number) => Unknown | undefined) | undefined> {
  const [vector, field] = [input.vectors[column], input.columns[column].name];
  if (!vector.unknowns) return undefined;
  // A count asks only whether there is a value.
  const isMiss = ({ kind }: Unknown): boolean => kind === 'doubtful' || (kind === 'unmatched' && take !== 'count');
  const holds = new Uint8Array(count);
  await forEachIndex(ids.length, context, (row) => {
    if (ids[row] < 0) return;
    const cause = vector.unknownAt(row);
    if (cause) holds[ids[row]] |= isMiss(cause) ? MISS : cause.kind === 'ignored' ? IGNORED_ERROR : 0;
    else if (!vector.isNull(row)) holds[ids[row]] |= VALUE;
  });
  let reason: Message | undefined;
  let warned = !warns;
  return (group) => {
    if (holds[group] & MISS)
      return context.refuse((reason ??= place(unknownValues(field, unknownsIn(vector).filter(isMiss)))));
    if (!(holds[group] & IGNORED_ERROR)) return undefined;
    if (!warned && holds[group] & VALUE) {
      warned = true;
      context.warn(message('unknown.total', { field }));
    }
    return IGNORED;
  };
}

/** In this context, a total that cannot be made is refused for its group alone. */
export function refusingGroups(context: StepContext, place: Place = (cause) => cause): AggregateContext {
  return {
    yieldToEventLoop: context.yieldToEventLoop,
    attempt(work) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof LoadbookError)) throw error;
        return context.refuse(place(error.reason));
      }
    }
  };
}

const unknownValues = (field: string, values: Unknown[]): Message =>
  message('unknown.values', { field, count: values.length, cause: whyUnknown(values) });
