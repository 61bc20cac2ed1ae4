import type { Value } from '$lib/core/values/value';
import type { Batch } from '$lib/table/batch';
import { memoize } from '$lib/table/memoize';

/** A piece of a file ends with the first row that takes it past this many characters. */
const PIECE_LENGTH = 1 << 16;

export interface TextLayout {
  start: string;
  /** For each column, the text of a value. It is called once for a value that repeats. */
  fields: readonly ((value: Value) => string)[];
  /** A row's text. `index` counts from 0 through all the batches. The array is used again for the next row. */
  row(fields: readonly string[], index: number): string;
  end: string;
}

/** A file of rows, in pieces. It holds one batch and one piece at a time. */
export function* textPieces(batches: Iterable<Batch>, layout: TextLayout): Generator<string> {
  const texts = layout.fields.map(() => '');
  let [piece, index] = [layout.start, 0];
  for (const { vectors, length } of batches) {
    const fields = vectors.map((vector, at) => memoize(vector, layout.fields[at]));
    for (let row = 0; row < length; row++) {
      for (let at = 0; at < fields.length; at++) texts[at] = fields[at](row);
      piece += layout.row(texts, index++);
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = '';
    }
  }
  yield piece + layout.end;
}
