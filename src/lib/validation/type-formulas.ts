import type { Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import type { FormLayout } from '$lib/core/types/form-layout';
import type { Tables } from '$lib/core/types/table';
import { Highlights } from './highlights';
import { RowRules } from './row-rules';

/** These tables as they would be with other types or another library. Their rows stay as they are. */
export function supposing(tables: Tables, change: Partial<Pick<Tables, 'types' | 'library'>>): Tables {
  const { types = tables.types, library = tables.library } = change;
  return { types, library, open: (ids) => tables.open(ids), table: (id) => tables.table(id) };
}

/** The first mistake among a type's defaults, checks and highlights. */
export function formulaMistake(tables: Tables, type: string, forms: readonly FormLayout[]): Message | undefined {
  try {
    const rules = new RowRules(tables.types.get(type), { tables, timeZone: 'UTC', now: () => 0 });
    for (const form of forms) new Highlights(rules, form);
  } catch (error) {
    if (error instanceof LoadbookError) return error.reason;
    throw error;
  }
}
