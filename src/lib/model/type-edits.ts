import { withFields } from './form-items';
import type { FormItem } from './form-layout';
import { withNames } from './formula-text';
import type { TypeDefinition } from './type-definition';

/** New attribute ids by old ones. */
export type Renames = ReadonlyMap<string, string>;

/** A definition in which every mention of these attributes, its own or inherited, has the new id. */
export function withRenames(definition: TypeDefinition, renames: Renames): TypeDefinition {
  const { attributes, omit, keys, order, checks, forms } = definition;
  const renamed = (name: string): string => renames.get(name) ?? name;
  return {
    ...definition,
    attributes: attributes && Object.fromEntries(Object.entries(attributes).map(([id, each]) => [renamed(id), each])),
    omit: omit?.map(renamed),
    keys: keys?.map((key) => key.map(renamed)),
    order: order?.map(renamed),
    checks: checks?.map((check) => ({ ...check, formula: withNames(check.formula, renames) })),
    forms: forms?.map((form) => ({
      ...form,
      items: withFields(inWidgets(form.items, definition.id, renamed), ({ attribute, highlight }) => ({
        attribute: renamed(attribute),
        highlight: highlight && withNames(highlight, renames)
      }))
    }))
  };
}

/** The keys of a widget, at any depth, whose text names a field. */
const FIELD_KEYS = ['x', 'y', 'series', 'field', 'warn', 'columns', 'value'];

/** Renames the fields of the widgets that show this table. */
function inWidgets(items: FormItem[], table: string, renamed: (name: string) => string): FormItem[] {
  const revise = (key: string, value: unknown): unknown => {
    if (key === 'rows') return (value as string[]).map(renamed);
    if (typeof value !== 'string') return value;
    return FIELD_KEYS.includes(key) ? renamed(value) : value.replace(/(?<=\{\{)[^{}]+(?=\}\})/g, renamed);
  };
  return items.map((item) => {
    if ('box' in item) return { ...item, items: inWidgets(item.items, table, renamed) };
    const shown = 'chart' in item ? item.chart.table : 'table' in item ? item.table.table : undefined;
    return shown === table ? (JSON.parse(JSON.stringify(item), revise) as FormItem) : item;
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
