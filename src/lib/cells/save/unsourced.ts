import type { Attribute, ObjectType } from '$lib/core/types/object-type';
import type { SaveMode } from './upsert';

/** The attributes that a new row must have, and that a save gets from neither its mapping nor a default. */
export function unsourced({ attributes }: ObjectType, mode: SaveMode, mapped: readonly string[]): Attribute[] {
  if (mode === 'update' || mode === 'delete') return [];
  return attributes.filter((each) => each.required && each.default === undefined && !mapped.includes(each.name));
}
