import { tokenizer, tokTypes } from 'acorn';

/** The ids in a formula's `dict("T")`, `exists("T")` and `formula("F")`. It need not compile, nor be finished. */
export function quotedIds(source: string): { tables: string[]; formulas: string[] } {
  const found = { tables: [] as string[], formulas: [] as string[] };
  const lists = new Map([
    ['dict', found.tables],
    ['exists', found.tables],
    ['formula', found.formulas]
  ]);
  let list: string[] | undefined;
  try {
    for (const token of tokenizer(source, { ecmaVersion: 2022 })) {
      const { type, value } = token as typeof token & { value: string };
      if (type === tokTypes.string) list?.push(value);
      if (type !== tokTypes.parenL) list = type === tokTypes.name ? lists.get(value) : undefined;
    }
  } catch (error) {
    // What stands before an unclosed quote still counts.
    if (!(error instanceof SyntaxError)) throw error;
  }
  return found;
}
