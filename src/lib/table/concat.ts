import { inChunks, type Yielding } from '$lib/core/event-loop';
import type { Typed } from '$lib/core/values/value';
import type { MemoryMeter } from './budget';
import type { Vector } from './vector';
import { VectorBuilder } from './vector-builder';

/** The values of these vectors one after another, with one scale and one dictionary. */
export async function concat(
  typed: Typed,
  vectors: readonly Vector[],
  context: Yielding,
  meter?: MemoryMeter
): Promise<Vector> {
  const length = vectors.reduce((sum, vector) => sum + vector.length, 0);
  const builder = new VectorBuilder(typed, length, meter);
  for (const vector of vectors) {
    await context.yieldToEventLoop();
    const append = builder.appender(vector);
    await inChunks(vector.length, context, append);
  }
  return builder.finish();
}
