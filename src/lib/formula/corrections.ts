import { tokTypes } from 'acorn';
import type { Message } from '$lib/messages/message';
import { fieldText } from '$lib/core/documents/formula-text';
import type { Column, Row } from '$lib/core/values/value';

/** Text to put in place of a part of a formula. */
export interface Correction {
  range: [from: number, to: number];
  text: string;
}

interface Surroundings {
  fields?: readonly Column[];
  attributes?: readonly Column[];
  row?: Row;
}

/** What may have been meant by a name that the formula's place lacks, or by words with no quotes. The likeliest is first. */
export function correctionsOf(
  source: string,
  { code, values }: Message,
  range: Correction['range'],
  { fields = [], attributes = [], row = [] }: Surroundings
): Correction[] {
  const isWords = code === 'formula.syntax' && isPlainWords(source, fields);
  if (!isWords && code !== 'formula.noField' && code !== 'formula.noParameter') return [];
  const name = isWords ? source.trim() : String(values?.name);
  const alike = (texts: readonly unknown[]): string[] =>
    texts.filter((text): text is string => typeof text === 'string' && text.toLowerCase() === name.toLowerCase());
  const named = [
    ...alike(fields.map((each) => each.name)).map(fieldText),
    ...alike(attributes.map((each) => each.name)).map((each) => `attr(${JSON.stringify(each)})`)
  ];
  const isBare = isWords || source.slice(...range) === name;
  const quoted = isBare ? [...alike(row), name].map((text) => JSON.stringify(text)) : [];
  return [...new Set([...named, ...quoted])].map((text) => ({ range: isWords ? [0, source.length] : range, text }));
}

/** Words and numbers alone. One that is a keyword or a field makes them a formula that is not finished. */
function isPlainWords(source: string, fields: readonly Column[]): boolean {
  const words = source.trim().split(' ');
  const isCode = (word: string): boolean =>
    Object.values(tokTypes).some(({ keyword }) => keyword === word) || fields.some(({ name }) => name === word);
  return words.every((word) => /^[\p{L}\p{N}_]+$/u.test(word) && !isCode(word));
}
