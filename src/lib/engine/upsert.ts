import { excerpt, message, type Wording } from '$lib/messages/message';
import { fail } from '$lib/model/error';
import { attributeIndex } from '$lib/model/object-type';
import { describeKey, keyText, shownValues, type RowId } from '$lib/model/table';
import type { Row, Value } from '$lib/model/value';
import type { SavePlan } from './cell';
import type { RowRules, Violation } from './row-rules';

export interface Upsert {
  rules: RowRules;
  /** One of the type's keys. */
  key: readonly string[];
  /** The attributes that each incoming row gives values for, in its order. The others keep theirs. */
  attributes: readonly string[];
}

/** Compares incoming rows with the table. One bad row fails the whole plan, so a save is never partly written. */
export function planUpsert({ rules, key, attributes }: Upsert, incoming: readonly Row[]): SavePlan {
  const { type, scope } = rules;
  const table = scope.tables.table(type.id);
  const targets = attributes.map((name) => attributeIndex(type, name));
  const keyPositions = key.map((name) => attributes.indexOf(name));
  const plan: SavePlan = {
    changes: { table: type.id, inserts: [], updates: [] },
    counts: { new: 0, changed: 0, unchanged: 0, duplicate: 0 }
  };
  const firstWithKey = new Map<string, number>();
  const written: Written[] = [];

  const merged = (values: Row, stored: Row | undefined): Row => {
    const row: Value[] = stored
      ? [...stored]
      : type.attributes.map((_, at) => (targets.includes(at) ? null : rules.defaultOf(at)));
    targets.forEach((target, position) => (row[target] = values[position]));
    return row;
  };
  const reject = (index: number, cause: Wording): never => {
    const shown = excerpt(describeKey(scope.tables, type, key, merged(incoming[index], undefined)));
    const row = index + 1;
    return shown === '' ? fail('at.row', { row, cause }) : fail('save.badRow', { row, key: shown, cause });
  };

  incoming.forEach((values, index) => {
    const keyValues = keyPositions.map((position) => values[position]);
    const text = keyText(keyValues);
    const other = firstWithKey.get(text);
    if (other !== undefined) {
      const differing = values.findIndex((value, position) => value !== incoming[other][position]);
      if (differing >= 0) reject(index, message('save.conflict', { other: other + 1, field: attributes[differing] }));
      plan.counts.duplicate++;
      return;
    }
    firstWithKey.set(text, index);

    const id: RowId | undefined = table.find(key, keyValues)[0];
    const stored = id === undefined ? undefined : table.row(id);
    if (stored && targets.every((target, position) => stored[target] === values[position])) {
      plan.counts.unchanged++;
      return;
    }
    const row = merged(values, stored);
    const [violation] = rules.violations(row);
    if (violation) reject(index, explain(violation, rules, row));
    written.push({ index, id, row });
    if (id === undefined) plan.changes.inserts.push(row);
    else plan.changes.updates.push({ id, row });
    plan.counts[id === undefined ? 'new' : 'changed']++;
  });

  const otherKeys = type.keys.filter((each) => !sameKey(each, key));
  const clash = findClash(rules, otherKeys, written);
  if (clash) reject(clash.index, clash.violation.message);
  return plan;
}

export function sameKey(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((name) => b.includes(name));
}

/** A row about to be written: the `index`th incoming one, over the stored row `id` if it has one. */
interface Written {
  index: number;
  id?: RowId;
  row: Row;
}

/** The first written row that would share one of these keys with another row. */
export function findClash(
  { type, scope }: RowRules,
  keys: readonly string[][],
  written: readonly Written[]
): { index: number; violation: Violation } | undefined {
  const table = scope.tables.table(type.id);
  const rewritten = new Set(written.map(({ id }) => id));
  for (const key of keys) {
    const positions = key.map((name) => attributeIndex(type, name));
    const taken = new Set<string>();
    for (const { index, row } of written) {
      const values = positions.map((position) => row[position]);
      if (taken.has(keyText(values)) || table.find(key, values).some((id) => !rewritten.has(id))) {
        return {
          index,
          violation: {
            fields: key,
            message: message('save.keyTaken', { key: describeKey(scope.tables, type, key, row) })
          }
        };
      }
      taken.add(keyText(values));
    }
  }
  return undefined;
}

function explain({ fields, message: cause }: Violation, rules: RowRules, row: Row): Wording {
  if (fields.length === 0) return cause;
  const values = shownValues(rules.scope.tables, rules.type.attributes, rules.valuesOf(row));
  const field = fields
    .map((name) => (values[name] === null ? name : `${name} = ${excerpt(String(values[name]))}`))
    .join(', ');
  return message('at.field', { field, cause });
}
