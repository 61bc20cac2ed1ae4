import type { Column, Row } from '$lib/core/values/value';
import type { Vector } from '$lib/table/vector';
import { vectorOf } from '$lib/table/vector-builder';
import type { RowMeta } from './row-meta';

/** A page keeps its rows' metadata as vectors too. A `reference` is here just a whole number. */
export const META_COLUMNS = [
  { name: 'origin', type: 'text' },
  { name: 'originId', type: 'reference' },
  { name: 'writer', type: 'text' },
  { name: 'stamp', type: 'text' },
  // As JSON, so that the rows which one save changed share one text.
  { name: 'fieldStamps', type: 'text' },
  { name: 'sequence', type: 'reference' },
  { name: 'deleted', type: 'boolean' },
  { name: 'aliases', type: 'text' },
  { name: 'via', type: 'text' }
] as const satisfies readonly (Column & { name: keyof RowMeta })[];

export type MetaVectors = Record<keyof RowMeta, Vector>;

export function namedMeta(vectors: readonly Vector[]): MetaVectors {
  const [origin, originId, writer, stamp, fieldStamps, sequence, deleted, aliases, via] = vectors;
  return { origin, originId, writer, stamp, fieldStamps, sequence, deleted, aliases, via };
}

/** In the order of `META_COLUMNS`. */
export function metaRow({
  origin,
  originId,
  writer,
  stamp,
  fieldStamps,
  sequence,
  deleted,
  aliases,
  via
}: RowMeta): Row {
  const stamps = fieldStamps && JSON.stringify(fieldStamps);
  return [origin, originId, writer, stamp, stamps, sequence, deleted, aliases ?? null, via ?? null];
}

/** That of `length` rows which all have this metadata. */
export function sameMeta(meta: RowMeta, length: number): Vector[] {
  const [row, zeros] = [metaRow(meta), new Int32Array(length)];
  return META_COLUMNS.map((column, at) => vectorOf(column, [row[at]]).take(zeros));
}

export function metaAt(meta: MetaVectors, slot: number): RowMeta {
  return {
    origin: meta.origin.get(slot) as string,
    originId: meta.originId.data[slot],
    writer: meta.writer.get(slot) as string,
    stamp: meta.stamp.get(slot) as string,
    fieldStamps: parsedStamps(meta.fieldStamps.get(slot) as string | null),
    sequence: meta.sequence.data[slot],
    deleted: meta.deleted.data[slot] === 1,
    aliases: (meta.aliases.get(slot) ?? undefined) as string | undefined,
    via: (meta.via.get(slot) ?? undefined) as string | undefined
  };
}

let last: { text: string; stamps: RowMeta['fieldStamps'] } | undefined;

/** Rows next to each other mostly have the same stamps, and then share the object. */
function parsedStamps(text: string | null): RowMeta['fieldStamps'] {
  if (text === null) return null;
  if (text !== last?.text) last = { text, stamps: JSON.parse(text) as RowMeta['fieldStamps'] };
  return last.stamps;
}
