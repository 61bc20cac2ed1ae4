import { formEntries, readForm, type Entries } from '$lib/validation/form';
import { Highlights } from '$lib/validation/highlights';
import { RowRules, type Violation } from '$lib/validation/row-rules';
import { defaultLayout } from '$lib/core/types/form-items';
import type { FormLayout } from '$lib/core/types/form-layout';
import type { Attribute, ObjectType } from '$lib/core/types/object-type';
import { hasTimeInKey, referenceText } from '$lib/core/types/table';
import { designedForms } from '$lib/store/repositories/forms';
import { changedBy, type TypeChange } from './type-change';
import type { Workspace } from '$lib/store/workspace';

const MAX_CHOICES = 500;

export interface FormField extends Attribute {
  /** For a reference, keys to pick from. Any other can still be typed. */
  choices?: string[];
  /** Whether those keys hold a datetime, in its stored form. */
  timeInKey?: boolean;
}

export interface Form {
  type: string;
  timeZone: string;
  fields: FormField[];
  /** There is always one. The first is shown unless another is chosen. */
  layouts: FormLayout[];
  designed: boolean;
  defaults: Entries;
  /** In the form designer, the type as it would be saved. */
  draft?: TypeChange;
}

/** What a form shows of its entries besides what stops them from being saved. */
export interface FormHints {
  advice: Violation[];
  /** By attribute id. */
  colors: Record<string, string>;
}

export async function formOf(workspace: Workspace, rules: RowRules): Promise<Form> {
  return formWith(workspace, rules, await designedForms(workspace, rules.type.id));
}

async function formWith(workspace: Workspace, rules: RowRules, designed: FormLayout[]): Promise<Form> {
  const { row } = await readForm(rules, {});
  const { id, attributes } = rules.type;
  return {
    type: id,
    timeZone: rules.scope.timeZone,
    fields: attributes.map((each) =>
      each.to
        ? { ...each, choices: keysOf(workspace, each.to), timeInKey: hasTimeInKey(workspace.types, each.to) }
        : each
    ),
    layouts: designed.length > 0 ? designed : [defaultLayout(attributes)],
    designed: designed.length > 0,
    defaults: formEntries(rules, rules.valuesOf(row))
  };
}

/** The main keys of an open table's first rows. */
export function keysOf(workspace: Workspace, table: string): string[] {
  const ids = workspace.table(table).ids().slice(0, MAX_CHOICES);
  return ids.map((id) => referenceText(workspace, table, id)).sort();
}

export function rulesOf(workspace: Workspace, type: string, timeZone: string, draft?: TypeChange): RowRules {
  const tables = draft ? changedBy(workspace, draft) : workspace;
  return new RowRules(tables.types.get(type), { tables, timeZone, now: () => workspace.now() });
}

/** A type that is being made may have no id yet, or one that is taken. */
export async function draftForm(workspace: Workspace, change: TypeChange): Promise<Form> {
  const { id: type } = change.definition;
  const draft =
    change.was || (type && !workspace.types.has(type))
      ? change
      : { ...change, definition: { ...change.definition, id: '…' } };
  const rules = rulesOf(workspace, draft.definition.id, workspace.timeZone, draft);
  return { ...(await formWith(workspace, rules, draft.definition.forms ?? [])), draft };
}

/** `layout` need not be a saved one, so the form designer previews through this too. */
export async function formHints(
  workspace: Workspace,
  { type, timeZone, draft }: Pick<Form, 'type' | 'timeZone' | 'draft'>,
  layout: FormLayout,
  entries: Entries
): Promise<FormHints & { violations: Violation[] }> {
  const rules = rulesOf(workspace, type, timeZone, draft);
  const highlights = new Highlights(rules, layout);
  await workspace.open(highlights.tables);
  const { row, violations, advice } = await readForm(rules, entries);
  return { violations, advice, colors: highlights.colors(row) };
}

/** For the forms that pick a table and its attributes. */
export function tableTypes(workspace: Workspace): ObjectType[] {
  return workspace.types.tables;
}
