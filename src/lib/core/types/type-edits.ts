import { withFields } from './form-items';
import type { FormItem } from './form-layout';
import { withNames } from '../documents/formula-text';
import type { TypeDefinition } from './type-definition';
import { withFieldsRenamed } from '../views/view-renames';

/** New attribute ids by old ones. */
export type Renames = ReadonlyMap<string, string>;

/** A definition in which every mention of these attributes, its own or inherited, has the new id. */
export function withRenames(definition: TypeDefinition, renames: Renames): TypeDefinition {
  const { attributes, omit, keys, order, checks, forms } = definition;
  const renamed = (name: string): string => renames.get(name) ?? name;
  const renamerOf = (table: string): typeof renamed => (table === definition.id ? renamed : (name) => name);
  return {
    ...definition,
    attributes: attributes && Object.fromEntries(Object.entries(attributes).map(([id, each]) => [renamed(id), each])),
    omit: omit?.map(renamed),
    keys: keys?.map((key) => key.map(renamed)),
    order: order?.map(renamed),
    checks: checks?.map((check) => ({ ...check, formula: withNames(check.formula, renames) })),
    forms: forms?.map((form) => ({
      ...form,
      items: withFields(withWidgetsRenamed(form.items, renamerOf), ({ attribute, highlight }) => ({
        attribute: renamed(attribute),
        highlight: highlight && withNames(highlight, renames)
      }))
    }))
  };
}

/** Renames the fields in a form's tables and charts, by the table that each shows. */
export function withWidgetsRenamed(
  items: readonly FormItem[],
  renamerOf: (table: string) => (name: string) => string
): FormItem[] {
  return items.map((item) => {
    if ('box' in item) return { ...item, items: withWidgetsRenamed(item.items, renamerOf) };
    if ('chart' in item) return { ...item, chart: withFieldsRenamed(item.chart, renamerOf(item.chart.table ?? '')) };
    return 'table' in item
      ? { ...item, table: withFieldsRenamed(item.table, renamerOf(item.table.table ?? '')) }
      : item;
  });
}

/** A definition whose forms and order no longer have these attributes. Its keys and checks are for a person to mend. */
export function withoutPlaces(definition: TypeDefinition, gone: readonly string[]): TypeDefinition {
  const order = definition.order?.filter((name) => !gone.includes(name));
  return {
    ...definition,
    order: order?.length ? order : undefined,
    forms: definition.forms?.map((form) => ({
      ...form,
      items: withFields(form.items, (field) => (gone.includes(field.attribute) ? undefined : field))
    }))
  };
}
