import type { FieldItem, FormItem, FormLayout } from './form-layout';
import type { ChartSpec, TableSpec } from './widget';

/** The form that a type has until one is designed: every attribute, in order. */
export function defaultLayout(attributes: readonly { name: string }[]): FormLayout {
  return {
    id: 'main',
    name: { en: 'Main form', ru: 'Основная форма' },
    items: attributes.map(({ name }) => ({ attribute: name }))
  };
}

export function fieldsIn(items: readonly FormItem[]): FieldItem[] {
  return items.flatMap((item) => ('box' in item ? fieldsIn(item.items) : 'attribute' in item ? item : []));
}

export function widgetsIn(items: readonly FormItem[]): (TableSpec | ChartSpec)[] {
  return items.flatMap((item) => {
    if ('box' in item) return widgetsIn(item.items);
    return 'table' in item ? item.table : 'chart' in item ? item.chart : [];
  });
}

/** The items with each field replaced, or taken out where `change` gives nothing. */
export function withFields(
  items: readonly FormItem[],
  change: (field: FieldItem) => FieldItem | undefined
): FormItem[] {
  return items.flatMap((item): FormItem | FormItem[] => {
    if ('box' in item) return { ...item, items: withFields(item.items, change) };
    return 'attribute' in item ? (change(item) ?? []) : item;
  });
}
