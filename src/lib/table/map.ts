import { forEachIndex, type Yielding } from '$lib/core/event-loop';
import type { Typed, Value } from '$lib/core/values/value';
import { group } from './group';
import type { Vector } from './vector';
import { VectorBuilder } from './vector-builder';

/** Converts a vector to another type, calling `convert` once for each distinct value. Null and unknown values stay. */
export async function map(
  vector: Vector,
  to: Typed,
  convert: (value: Value) => Value,
  context: Yielding
): Promise<Vector> {
  const { ids, firsts, count } = await group([vector], vector.length, context);
  const converted = new VectorBuilder(to, count);
  await forEachIndex(count, context, (id) => {
    const value = vector.get(firsts[id]);
    converted.append(value === null ? null : convert(value));
  });
  return converted.finish().take(ids).with({ unknowns: vector.unknowns });
}
