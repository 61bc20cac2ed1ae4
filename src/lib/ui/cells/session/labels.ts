import type { Language } from '$lib/messages/message';

/** The text of a name or note as written, whatever shape it is in. */
export function labelText(label: unknown, language: Language): string {
  const text = typeof label === 'object' && label !== null ? (label as Record<string, unknown>)[language] : label;
  return typeof text === 'string' ? text : '';
}

/** The label with new text. One in two languages changes only in the language at hand. */
export function relabelled(label: unknown, language: Language, text: string): unknown {
  return typeof label === 'object' && label !== null ? { ...label, [language]: text } : text;
}
