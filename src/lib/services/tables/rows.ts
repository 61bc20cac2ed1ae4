import { clashes } from '$lib/validation/clashes';
import { formEntries, readForm, type Entries } from '$lib/validation/form';
import { RowRules, type Violation } from '$lib/validation/row-rules';
import { fail, LoadbookError } from '$lib/core/error';
import { rateContradictions } from '$lib/core/types/rate-checks';
import { referringTables, rowsInUse } from '$lib/core/types/references';
import type { RowId } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';
import type { CommitGroup } from '$lib/store/commits/commit-group';
import { BY_HAND } from '$lib/store/format';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';

/** A row's entries as a person saw them, and as they left them. */
export interface RowEdit {
  id: RowId;
  seen: Entries;
  entries: Entries;
}

/** The row is saved if nothing is violated and there is no `current`, which it holds if it is no longer as seen. */
export interface EditOutcome {
  violations: Violation[];
  current?: Entries;
}

/**
 * Adds a row that a person entered, under the same checks and keys as a load. It is added if nothing is violated.
 * `timeZone` is the one that the form named, though another tab may have changed the workspace's since.
 */
export function addRow(workspace: Workspace, table: string, entries: Entries, timeZone: string): Promise<Violation[]> {
  return byHand(workspace, table, timeZone, async (group, rules) => {
    const { row, violations } = await readForm(rules, entries);
    const faults = violations.length > 0 ? violations : [...contradictions(rules, row), ...takenKey(rules, row)];
    if (faults.length === 0) group.apply({ table, inserts: [row], updates: [] });
    return faults;
  });
}

/** What was not touched keeps its stored value exactly. */
export function editRow(
  workspace: Workspace,
  table: string,
  { id, seen, entries }: RowEdit,
  timeZone: string
): Promise<EditOutcome> {
  return byHand(workspace, table, timeZone, async (group, rules) => {
    const current = rowEntries(rules, id);
    if (Object.keys({ ...seen, ...current }).some((name) => seen[name] !== current[name]))
      return { violations: [], current };
    const touched = Object.fromEntries(Object.entries(entries).filter(([name, entry]) => entry !== seen[name]));
    const { row, violations } = await readForm(rules, touched, workspace.table(table).row(id));
    const faults =
      violations.length > 0
        ? violations
        : [...contradictions(rules, row, Object.keys(touched)), ...takenKey(rules, row, id)];
    if (faults.length === 0 && Object.keys(touched).length > 0)
      group.apply({ table, inserts: [], updates: [{ id, row }] });
    return { violations: faults };
  });
}

/** A row of an open table as a form shows it. */
export function rowEntries(rules: RowRules, id: RowId): Entries {
  const row = rules.scope.tables.table(rules.type.id).row(id) ?? fail('registry.rowGone');
  return formEntries(rules, rules.valuesOf(row));
}

/** Deletes all of these rows or, if one is in use or was written after the sequence number `seen`, none. */
export async function deleteRows(workspace: Workspace, table: string, ids: RowId[], seen: number): Promise<void> {
  const writer = new Writer(workspace, BY_HAND);
  await writer.open([table, ...referringTables(workspace.types, table)]);
  await writer.once((group) => {
    const stored = workspace.table(table);
    const deletes = ids.filter((id) => stored.isLive(id));
    if (deletes.some((id) => stored.meta(id).sequence > seen)) fail('registry.changedMeanwhile');
    const changes = { table, inserts: [], updates: [], deletes };
    const [use] = rowsInUse(writer, changes).values();
    if (use) throw new LoadbookError(use);
    group.apply(changes);
  });
}

async function byHand<T>(
  workspace: Workspace,
  table: string,
  timeZone: string,
  work: (group: CommitGroup, rules: RowRules) => Promise<T>
): Promise<T> {
  const writer = new Writer(workspace, BY_HAND);
  await writer.open([table]);
  return writer.once((group) =>
    work(group, new RowRules(writer.types.table(table), { tables: writer, timeZone, now: () => workspace.now() }))
  );
}

/** With no `touched`, the row is new. */
export function contradictions(rules: RowRules, row: Row, touched?: string[]): Violation[] {
  if (rules.type.id !== 'CurrencyRate') return [];
  const values = rules.valuesOf(row);
  return rateContradictions(values, touched ?? Object.keys(values));
}

function takenKey(rules: RowRules, row: Row, id?: RowId): Violation[] {
  const [clash] = clashes(rules, rules.type.keys, { length: 1, row: () => row }, id === undefined ? [] : [id]);
  return clash ? [clash.violation] : [];
}
