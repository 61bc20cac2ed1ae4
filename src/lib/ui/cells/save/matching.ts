import type { Attribute } from '$lib/core/types/object-type';
import type { Column } from '$lib/core/values/value';

const folded = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** The field with the attribute's id, else the only one that is its id or label but for case and punctuation. */
export function fieldFor(
  { name, label }: Pick<Attribute, 'name' | 'label'>,
  fields: readonly Column[]
): string | undefined {
  if (fields.some((field) => field.name === name)) return name;
  const spellings = [name, ...(typeof label === 'string' ? [label] : Object.values(label))].map(folded);
  const alike = fields.filter((field) => spellings.includes(folded(field.name)));
  return alike.length === 1 ? alike[0].name : undefined;
}

/** The map for these attributes: what it already has for them, and a field of a like name for the others. */
export function matchedByName(
  attributes: readonly Attribute[],
  fields: readonly Column[],
  map: Record<string, string>
): Record<string, string> {
  return Object.fromEntries(
    attributes.flatMap((attribute) => {
      const source = map[attribute.name] ?? fieldFor(attribute, fields);
      return source === undefined ? [] : [[attribute.name, source]];
    })
  );
}
