import { converter, type Convert, type ConversionContext } from '../values/conversion';
import { LoadbookError } from '../error';
import { fitsType } from '../values/spelling';
import { sameType, type Typed, type Value } from '../values/value';

const TEXT: Typed = { type: 'text' };

/** How an attribute's values pass from one value type to another. */
export interface Retyping {
  /** Gives undefined for a value that the new type cannot hold. */
  convert(value: Value): Value | undefined;
  /** The old value as text, unless it comes back the same from what `convert` made of it. */
  original(value: Value, converted: Value | undefined): string | undefined;
}

export const UNCHANGED: Retyping = { convert: (value) => value, original: () => undefined };

/** Converts directly where formulas can, else by way of text. What an earlier change of type left as text is read as that. */
export function retyping(from: Typed, to: Typed, surroundings: ConversionContext): Retyping {
  if (sameType(from, to)) return UNCHANGED;
  const between = (a: Typed, b: Typed): Convert | undefined => attempt(() => converter(a, b, surroundings));
  const [oldText, newText] = [from, to].map((type) => converter(type, TEXT, surroundings));
  const [direct, back, read] = [between(from, to), between(to, from), between(TEXT, to)];
  const textOf = (value: Value): string => String(fitsType(from, value) ? oldText(value) : value);
  return {
    convert: (value) =>
      value === null ? null : attempt(() => (direct && fitsType(from, value) ? direct(value) : read?.(textOf(value)))),
    original(value, converted) {
      if (value === null) return undefined;
      const text = textOf(value);
      if (converted === undefined) return text;
      return text === (newText(converted) ?? '') || attempt(() => back?.(converted)) === value ? undefined : text;
    }
  };
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof LoadbookError) return undefined;
    throw error;
  }
}
