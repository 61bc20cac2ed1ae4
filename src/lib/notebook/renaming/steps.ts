import { entries, entriesOf, parts, same, texts, textsOf, type Rewrite } from '$lib/core/documents/rewrite';
import type { Step } from '$lib/cells/transform/steps';
import { referenceOf, renamedFormula, renamedMapping } from './formula';
import { keepOldNames, named, paired, renamer, unchanged, type Name, type RenameScope } from './scope';

/** A step or a cell as it is written, which may hold anything. */
export type Written = Record<string, unknown>;

export interface FlowScope extends RenameScope {
  /** The fields of another cell's output. */
  outputOf(cell: unknown): readonly Name[];
}

/** How a rename passes through a step or a cell: the keys that hold names, and the fields that it gives. */
export interface Passage {
  keys: Record<string, Rewrite>;
  output?: readonly Name[];
}

export const namesOf = (names: readonly Name[]): Rewrite => texts(renamer(names));
export const formulasIn = (scope: RenameScope): Rewrite => texts((source) => renamedFormula(source, scope));
export const mappingsIn = (scope: RenameScope): Rewrite => texts((source) => renamedMapping(source, scope));

export const picked = (names: readonly Name[], list: unknown): Name[] =>
  textsOf(list).flatMap((was) => named(names, was) ?? []);

/** The field that a key names, if it names one. */
export const made = (name: unknown, to?: string): Name[] => (typeof name === 'string' ? [unchanged(name, to)] : []);

/** A step fills a field in its place if it exists, and so under its new name. */
function filled(fields: readonly Name[], name: unknown, to?: string): Name[] {
  const old = named(fields, name);
  return old ? fields.map((field) => (field === old ? { ...old, to } : field)) : [...fields, ...made(name, to)];
}

/** Without an `output`, a step gives the fields that it got. */
export const STEP_PASSAGES: Record<Step['kind'], (step: Written, scope: FlowScope) => Passage> = {
  formula: ({ field, value }, scope) => ({
    keys: { field: namesOf(scope.fields), value: formulasIn(scope) },
    output: filled(scope.fields, field, referenceOf(value, scope))
  }),
  lookup({ field, table, take = 'id' }, scope) {
    const theirs = scope.definitions.attributesOf(table);
    const attribute = namesOf(theirs);
    const match = entries(attribute, mappingsIn(scope));
    return {
      keys: { field: namesOf(scope.fields), match, take: attribute, orderBy: attribute },
      output: filled(scope.fields, field, take === 'id' ? String(table) : named(theirs, take)?.to)
    };
  },
  keep: (step, { fields }) => ({ keys: { fields: namesOf(fields) }, output: picked(fields, step.fields) }),
  drop: (step, { fields }) => ({
    keys: { fields: namesOf(fields) },
    output: fields.filter(({ was }) => !textsOf(step.fields).includes(was))
  }),
  rename(step, { fields }) {
    const targets = new Map(entriesOf(step.fields));
    return {
      keys: { fields: entries(namesOf(fields), same) },
      output: fields.flatMap((field) => (targets.has(field.was) ? made(targets.get(field.was), field.to) : field))
    };
  },
  filter: (_, scope) => ({ keys: { where: formulasIn(scope) } }),
  check: (_, scope) => ({ keys: { that: formulasIn(scope), show: namesOf(scope.fields) } }),
  sort(_, { fields }) {
    const field = namesOf(fields);
    return { keys: { by: (criteria) => parts({ field })(field(criteria)) } };
  },
  distinct: (_, { fields }) => ({ keys: { fields: namesOf(fields) } }),
  join(step, { fields, outputOf }) {
    const theirs = outputOf(step.with);
    const matched = entriesOf(step.on).map(([, name]) => name);
    const taken =
      textsOf(step.fields).length > 0
        ? picked(theirs, step.fields)
        : theirs.filter(({ was }) => !matched.includes(was));
    return {
      keys: { on: entries(namesOf(fields), namesOf(theirs)), fields: namesOf(theirs) },
      output: step.type === 'anti' ? fields : [...fields, ...prefixed(taken, String(step.prefix ?? ''))]
    };
  },
  union: (step, scope) => ({ keys: {}, output: paired([scope.fields, scope.outputOf(step.with)], scope) }),
  aggregate({ by, values }, { fields }) {
    const totals = entriesOf(values).flatMap(([name, total]) => made(name, named(fields, (total as Written)?.of)?.to));
    return {
      keys: { by: namesOf(fields), values: entries(same, parts({ of: namesOf(fields) })) },
      output: [...picked(fields, by), ...totals]
    };
  },
  pivot({ by, columns, values }, { fields }) {
    const field = namesOf(fields);
    return {
      keys: { by: field, names: field, values: field },
      output: [...picked(fields, by), ...textsOf(columns).flatMap((name) => made(name, named(fields, values)?.to))]
    };
  },
  unpivot({ fields: list, names = 'name', values = 'value' }, scope) {
    const turned = picked(scope.fields, list);
    // Their names become values, which may be stored in keys.
    keepOldNames(turned, scope);
    const kept = scope.fields.filter((field) => !turned.includes(field));
    return { keys: {}, output: [...kept, ...made(names), ...made(values, turned[0]?.to)] };
  },
  fill({ date, into = date }, scope) {
    const [field, bound] = [namesOf(scope.fields), formulasIn({ ...scope, fields: [] })];
    return {
      keys: { date: field, by: field, from: bound, to: bound, into: into === date ? field : same },
      output: into === date ? scope.fields : [...scope.fields, ...made(into)]
    };
  }
};

export function prefixed(names: readonly Name[], prefix: string): Name[] {
  return names.map((name) => ({ ...name, was: name.was && prefix + name.was, now: prefix + name.now }));
}
