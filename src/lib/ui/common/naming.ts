import { message, type Label, type Language, type Message } from '$lib/messages/message';

const MAX_ID_LENGTH = 100;
const ID = /^[\p{L}_][\p{L}\d_-]*$/u;

/** An id made of a name's letters and digits, which is none of those taken. */
export function idFrom(name: string, taken: readonly string[], fallback: string): string {
  const parts = name.match(/[\p{L}\d]+/gu) ?? [fallback];
  const base = (ID.test(name) && !name.includes('-') ? name : parts.join('_').replace(/^\d/, '_$&')).slice(
    0,
    MAX_ID_LENGTH - 10
  );
  for (let copy = 1; ; copy++) {
    const id = copy === 1 ? base : `${base}_${copy}`;
    if (!idMistake(id, taken)) return id;
  }
}

export function idMistake(id: string, taken: readonly string[]): Message | undefined {
  if (!ID.test(id) || id.length > MAX_ID_LENGTH) return message('notebook.badId');
  if (id in Object.prototype) return message('notebook.builtInName');
  if (!taken.includes(id)) return undefined;
  return id === 'id' ? message('objectType.reservedId') : message('types.idTaken', { id });
}

/** A label with a new wording. One in both languages keeps the other's. */
export function reworded(label: Label | undefined, text: string, language: Language): Label | undefined {
  return typeof label === 'object' ? { ...label, [language]: text } : text || undefined;
}
