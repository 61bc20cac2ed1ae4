import { isUnknown, type Marked, type Unknown } from '$lib/core/values/unknown';
import type { Value } from '$lib/core/values/value';
import type { Evaluation, Term } from './term';

/** A value as a formula sees it. An unknown one is null, and the frame remembers having used it. */
export function seen(frame: Evaluation, value: Marked): Value {
  if (!isUnknown(value)) return value;
  if (frame.unknown?.kind !== 'doubtful') frame.unknown = value;
  return null;
}

/** Evaluates a term, and leaves it to the caller whether the unknown value that it used counts. */
export function isolated(source: Term, frame: Evaluation): { value: Value; unknown?: Unknown } {
  const before = frame.unknown;
  frame.unknown = undefined;
  try {
    return { value: source.evaluate(frame), unknown: frame.unknown };
  } finally {
    frame.unknown = before;
  }
}

/** Evaluates a term for an operator that deals with null. That settles an unknown value, unless it is doubtful. */
export function settled(source: Term, frame: Evaluation): Value {
  const { value, unknown } = isolated(source, frame);
  if (!unknown) return value;
  return unknown.kind === 'doubtful' ? seen(frame, unknown) : null;
}
