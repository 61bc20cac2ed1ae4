import { readForm, type Entries } from '$lib/engine/form';
import { RowRules, type Violation } from '$lib/engine/row-rules';
import { findClash } from '$lib/engine/upsert';
import { BY_HAND } from './format';
import type { Workspace } from './workspace';
import { Writer } from './writer';

/** Adds a row that a person entered, under the same checks and keys as a load. It is added if nothing is violated. */
export async function addRow(
  workspace: Workspace,
  table: string,
  entries: Entries,
  timeZone: string
): Promise<Violation[]> {
  const writer = new Writer(workspace, BY_HAND);
  await writer.open([table]);
  return writer.once(async (group) => {
    const rules = new RowRules(writer.types.table(table), { tables: writer, timeZone, now: () => workspace.now() });
    const { row, violations } = await readForm(rules, entries);
    if (violations.length > 0) return violations;
    const clash = findClash(rules, rules.type.keys, [{ index: 0, row }]);
    if (!clash) group.apply({ table, inserts: [row], updates: [] });
    return clash ? [clash.violation] : [];
  });
}
