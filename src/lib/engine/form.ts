import { converter } from '$lib/model/conversion';
import { LoadbookError } from '$lib/model/error';
import { attributeIndex } from '$lib/model/object-type';
import { shownValue } from '$lib/model/table';
import type { Row } from '$lib/model/value';
import type { RowRules, Violation } from './row-rules';

/** What a person typed, by attribute id. An attribute that is left out takes its default; an empty one is null. */
export type Entries = Record<string, string>;

export interface FormResult {
  row: Row;
  violations: Violation[];
}

/** Reads a form, or `--set` options, into a row of the rules' type, and checks it. */
export async function readForm(rules: RowRules, entries: Entries): Promise<FormResult> {
  const { type, scope } = rules;
  for (const name of Object.keys(entries)) attributeIndex(type, name);
  await scope.tables.open(rules.tables);
  const unreadable: Violation[] = [];
  const row = type.attributes.map((attribute, index) => {
    const text: string | undefined = entries[attribute.name]?.trim();
    try {
      if (text === undefined) return rules.defaultOf(index);
      return text === '' ? null : converter({ type: 'text' }, attribute, scope)(text);
    } catch (error) {
      if (!(error instanceof LoadbookError)) throw error;
      unreadable.push({ fields: [attribute.name], message: error.reason });
      return null;
    }
  });
  return { row, violations: unreadable.length > 0 ? unreadable : rules.violations(row) };
}

/** The entries that read back as this row. */
export function formEntries({ type, scope }: RowRules, row: Row): Entries {
  return Object.fromEntries(
    type.attributes.map(({ name, to }, index) => [name, String(shownValue(scope.tables, to, row[index]) ?? '')])
  );
}
