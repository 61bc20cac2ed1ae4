import { message, type Message } from '$lib/messages/message';
import { fail, inField } from '$lib/core/error';
import { resolved, type Constant, type Domains } from '../rules/filter';
import { namesakes, type Shaping } from '../rules/item';
import { bindPlaceholders, type BoundCode } from '../rules/placeholders';
import type { WireField, TableType } from '../protocol/protocol';
import type { ValueSource } from '../rules/rule';

/** What fills one field of the receiver. */
export type Binding = { target: WireField } & (
  { field: WireField } | { constant: Constant } | { code: BoundCode; fields: WireField[] }
);

/** Era's rows have an `id` that its rules may name. Here rows are matched without one. */
const ROW_ID = 'id';

export function fieldOf({ id, attributes }: TableType, name: string): WireField {
  const known = attributes.map((each) => each.name).join(', ') || '—';
  return attributes.find((each) => each.name === name) ?? fail('objectType.noAttribute', { type: id, name, known });
}

/** The source's field that a value merely renames, if it does. */
function renamed(value: ValueSource): string | undefined {
  return typeof value === 'string' ? value : Array.isArray(value) && value[0] === 'property' ? value[1] : undefined;
}

/** What is to be filled, by the destination's field names. */
function wanted({ values, ignored }: Shaping, copied: Iterable<[string, string]>): [string, ValueSource][] {
  const all = { ...Object.fromEntries(copied), ...values };
  return Object.entries<ValueSource>(all).filter(([name]) => name !== ROW_ID && !ignored.includes(name));
}

export function bindingsOf(shaping: Shaping, source: TableType, destination: TableType, domains: Domains): Binding[] {
  const names = source.attributes.map(({ name }) => name);
  const known = [ROW_ID, ...names, ...destination.attributes.map(({ name }) => name), ...Object.keys(shaping.values)];
  const unknown = shaping.ignored.filter((name) => !known.includes(name));
  if (unknown.length > 0) fail('sync.ignoresNothing', { fields: unknown.join(', ') });
  const targets = destination.attributes.map(({ name }) => name);
  const bindings = wanted(shaping, namesakes(shaping, names, targets)).map(([name, value]): Binding => {
    const target = fieldOf(destination, name);
    return inField(name, () => {
      const from = renamed(value);
      if (from !== undefined) return { target, field: fieldOf(source, from) };
      if (Array.isArray(value)) return { target, constant: resolved(value, domains)[1] };
      const { code: text, expressionKind = 'expression' } = value as Extract<ValueSource, { code: string }>;
      const code = bindPlaceholders(text, expressionKind === 'expression', names);
      return { target, code, fields: code.fields.map((each) => fieldOf(source, each)) };
    });
  });
  return bindings.length > 0
    ? bindings
    : fail('sync.nothingMapped', { source: source.id, destination: destination.id });
}

/** What a reader of the rule would not expect: the fields of either side that "every field" leaves out for want of a namesake. */
export function bindingWarnings(
  { sameNames, ignored }: Shaping,
  source: TableType,
  destination: TableType,
  bindings: readonly Binding[]
): Message[] {
  const read = bindings
    .flatMap((binding) => ('field' in binding ? binding.field : 'fields' in binding ? binding.fields : []))
    .map(({ name }) => name);
  const has = ({ attributes }: TableType, name: string): boolean => attributes.some((each) => each.name === name);
  const left = source.attributes
    .map(({ name }) => name)
    .filter((name) => sameNames && !has(destination, name) && !read.includes(name) && !ignored.includes(name));
  const unfilled = destination.attributes
    .map(({ name }) => name)
    .filter((name) => sameNames && !bindings.some(({ target }) => target.name === name) && !ignored.includes(name));
  return [
    ...(left.length > 0 ? [message('sync.leftBehind', { fields: left.join(', '), table: destination.id })] : []),
    ...(unfilled.length > 0 ? [message('sync.unfilled', { fields: unfilled.join(', '), table: source.id })] : [])
  ];
}

/** The way back. Only renames have one, and a field that fills several is filled from its namesake, else from the first. */
export function reversed(bindings: readonly Binding[]): Binding[] {
  const back = new Map<string, Binding>();
  for (const binding of bindings) {
    if (!('field' in binding)) continue;
    const { field, target } = binding;
    if (!back.has(field.name) || field.name === target.name) back.set(field.name, { target: field, field: target });
  }
  return [...back.values()];
}

/** The type for a missing destination table: the source's, as the mapping shapes it. `tableFor` renames what it refers to. */
export function derivedType(
  id: string,
  shaping: Shaping,
  source: TableType,
  tableFor: (table: string) => string
): TableType {
  const filled = wanted(shaping, shaping.sameNames ? source.attributes.map(({ name }) => [name, name]) : []);
  const attributes = filled.map(([name, value]): WireField => {
    const from = renamed(value);
    const field = source.attributes.find((each) => each.name === (from ?? name));
    if (!field) return { name, label: name, type: 'text', required: false, future: true };
    return { ...field, name, label: field.name === name ? field.label : name, to: field.to && tableFor(field.to) };
  });
  const nameFor = (name: string): string | undefined =>
    (filled.find(([target, value]) => target === name && renamed(value) === name) ??
      filled.find(([, value]) => renamed(value) === name))?.[0];
  const kept = (lists: string[][]): string[][] =>
    lists.map((list) => list.map(nameFor)).filter((list): list is string[] => !list.includes(undefined));
  const label = id === source.id ? source.label : id;
  return {
    id,
    label,
    attributes,
    keys: kept(source.keys),
    order: kept([source.order])[0] ?? [],
    checks: source.checks
  };
}
