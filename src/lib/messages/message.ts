import type { dictionary } from './dictionary';

export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Text from a notebook or a type: one wording, or one for each language. */
export type Label = string | Record<Language, string>;

/** English and Russian wordings. `{name}` is a value; `{count|row|rows}` is the word that agrees with it. */
export type Dictionary = Record<string, readonly [english: string, russian: string]>;

export type Code = keyof typeof dictionary;
export type Wording = Label | Message | number;

/** Something to tell the user, as plain data: it is stored and posted as is, and worded only when shown. */
export interface Message {
  code: Code;
  values?: Record<string, Wording>;
}

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `${string}|${string}` ? never : Name) | Placeholders<Rest>
  : never;
type Names<C extends Code> = Placeholders<(typeof dictionary)[C][0]>;

/** The values that a code's wording needs, as an argument list. */
export type ValuesOf<C extends Code> = [Names<C>] extends [never] ? [] : [values: Record<Names<C>, Wording>];

export function message<C extends Code>(code: C, ...[values]: ValuesOf<C>): Message {
  return values ? { code, values } : { code };
}

/** Outside text, cut to a length that a message can quote. */
export function excerpt(text: string, length = 80): string {
  const line = text
    .slice(0, length * 20)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > length ? `${line.slice(0, length)}…` : line;
}
