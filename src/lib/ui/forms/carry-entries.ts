import type { Entries } from '$lib/validation/form';
import type { Attribute } from '$lib/core/types/object-type';
import { sameData } from '$lib/core/same-data';

type Field = Pick<Attribute, 'name' | 'label' | 'type'>;

/** Whether a form still has the fields that it was opened with. */
export function sameFields(a: readonly Field[], b: readonly Field[]): boolean {
  const shape = (fields: readonly Field[]): unknown => fields.map(({ name, label, type }) => [name, label, type]);
  return sameData(shape(a), shape(b));
}

/**
 * Entries under the ids that their fields have after a change of the type, and those whose field is gone. A field is
 * known by its name, else by its id, else by its place and type, so the result is for a person to check.
 */
export function carryEntries(
  entries: Entries,
  before: readonly Field[],
  after: readonly Field[]
): { carried: Entries; lost: Field[] } {
  const likenesses: ((old: Field, field: Field) => boolean)[] = [
    (old, field) => old.name === field.name && sameData(old.label, field.label),
    (old, field) => sameData(old.label, field.label),
    (old, field) => old.name === field.name,
    (old, field) => old.type === field.type && before.indexOf(old) === after.indexOf(field)
  ];
  const [unpaired, free] = [new Set(before), new Set(after)];
  const carried: Entries = {};
  for (const alike of likenesses) {
    for (const old of unpaired) {
      const field = [...free].find((each) => alike(old, each));
      if (!field) continue;
      unpaired.delete(old);
      free.delete(field);
      if (old.name in entries) carried[field.name] = entries[old.name];
    }
  }
  return { carried, lost: [...unpaired].filter(({ name }) => entries[name]) };
}
