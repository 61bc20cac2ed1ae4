import { forEachIndex, type Yielding } from '$lib/core/event-loop';
import type { Unknown } from '$lib/core/values/unknown';
import type { UnknownMask, Vector } from './vector';

/** Asks for each row whether it is unknown. Undefined where none is. */
export async function unknownMask(
  length: number,
  causeAt: (row: number) => Unknown | undefined,
  context: Yielding
): Promise<UnknownMask | undefined> {
  let codes: Int32Array | undefined;
  const causes = new Map<Unknown, number>();
  await forEachIndex(length, context, (row) => {
    const cause = causeAt(row);
    if (cause) (codes ??= new Int32Array(length))[row] = causes.get(cause) ?? causes.set(cause, causes.size + 1).size;
  });
  return codes && { codes, causes: [...causes.keys()] };
}

/** The vector with the mask's rows unknown, whatever they held. */
export function masked(vector: Vector, mask: UnknownMask | undefined): Vector {
  if (!mask) return vector;
  const [data, nulls] = [vector.data.slice(), vector.nulls?.slice() ?? new Uint8Array(vector.length)];
  const own = vector.unknowns;
  const unknowns = own ? { codes: own.codes.slice(), causes: own.causes.concat(mask.causes) } : mask;
  for (let row = 0; row < data.length; row++) {
    if (mask.codes[row] === 0) continue;
    data[row] = 0;
    nulls[row] = 1;
    if (own) unknowns.codes[row] = own.causes.length + mask.codes[row];
  }
  return vector.with({ data, nulls, unknowns });
}

/** The cause of each unknown value, in the order of the rows. */
export function unknownsIn({ unknowns }: Vector): Unknown[] {
  const found: Unknown[] = [];
  unknowns?.codes.forEach((code) => code > 0 && found.push(unknowns.causes[code - 1]));
  return found;
}

/** The first unknown value that the row has in these vectors. */
export function firstUnknown(vectors: readonly Vector[], row: number): Unknown | undefined {
  for (const vector of vectors) if (vector.unknowns?.codes[row]) return vector.unknownAt(row);
  return undefined;
}
