import { formEntries, readForm, type Entries } from '$lib/engine/form';
import type { RowRules } from '$lib/engine/row-rules';
import { attributeIndex, type Attribute } from '$lib/model/object-type';
import { listTable } from '$lib/store/listing';
import type { Workspace } from '$lib/store/workspace';

const MAX_CHOICES = 500;

export interface FormField extends Attribute {
  /** For a reference, keys to pick from. Any other can still be typed. */
  choices?: string[];
}

export interface Form {
  fields: FormField[];
  defaults: Entries;
}

export async function formOf(workspace: Workspace, rules: RowRules): Promise<Form> {
  const { row } = await readForm(rules, {});
  const fields = rules.type.attributes.map(async (attribute): Promise<FormField> => {
    if (!attribute.to) return attribute;
    const { type, rows } = await listTable(workspace, attribute.to);
    const key = attributeIndex(type, type.keys[0][0]);
    return { ...attribute, choices: [...rows(0, MAX_CHOICES)].map((choice) => String(choice[key])) };
  });
  return { fields: await Promise.all(fields), defaults: formEntries(rules, rules.valuesOf(row)) };
}

export const formsApi = {};
