import { compileCondition, compileFormula } from '$lib/formula/formula';
import { DECIMAL, INTEGER, type Scope, type Usage } from '$lib/formula/term';
import { plusPeriod } from '$lib/core/time/calendar';
import { converter } from '$lib/core/values/conversion';
import { add } from '$lib/core/values/decimal';
import { fail, inField } from '$lib/core/error';
import { attributeIndex } from '$lib/core/types/object-type';
import { plainValue, type MarkedValues } from '$lib/core/values/unknown';
import { comparator, isNumeric, typeName, type Column, type Value } from '$lib/core/values/value';
import type { CellContext } from '../cell';
import { knownValue } from '../known';
import type { Assignment } from './spec';

export interface PreparedAssignment {
  uses: Partial<Usage>[];
  /** The variable's new value, or undefined to leave it as it is. A refresh takes it from the rows that it `sees`. */
  value(parameters: MarkedValues, sees?: CellContext['hasSaved']): Value | undefined;
}

export function prepareAssignment(change: Assignment, scope: Scope): PreparedAssignment {
  const known = scope.attributes.map(({ name }) => name);
  const target =
    scope.attributes[known.indexOf(change.variable)] ??
    fail('formula.noParameter', { name: change.variable, known: known.join(', ') || '—' });
  if (change.kind === 'increment') return increment(change.by, target, scope);
  if (change.kind === 'refresh') return refresh(change, target, scope);
  const formula = compileFormula(change.value, scope, target);
  return { uses: [formula], value: (parameters) => knownValue(formula, [], parameters) };
}

/** A date grows by days. An empty number counts as zero. */
function increment(by: string, target: Column, scope: Scope): PreparedAssignment {
  const { name, type } = target;
  if (type !== 'date' && !isNumeric(target)) fail('set.notCountable', { type: typeName(target) });
  const step = inField('by', () => compileFormula(by, scope, type === 'decimal' ? DECIMAL : INTEGER));
  return {
    uses: [step, { reads: new Set([name]) }],
    value(parameters) {
      const amount = String(knownValue(step, [], parameters) ?? fail('set.noStep'));
      const value = plainValue(parameters[name] ?? null);
      if (type !== 'date') return add(String(value ?? '0'), amount);
      return plusPeriod('day', String(value ?? fail('set.noDate')), Number(amount), scope.timeZone);
    }
  };
}

/** Empty values are passed over. With none left, the least or greatest leaves the variable as it is. */
function refresh(
  { table, take, field, where }: Extract<Assignment, { kind: 'refresh' }>,
  target: Column,
  scope: Scope
): PreparedAssignment {
  const type = scope.tables.types.table(table);
  if (take !== 'count' && field === undefined) fail('set.noField');
  const index = field === undefined ? undefined : attributeIndex(type, field);
  const source = take === 'count' ? INTEGER : type.attributes[index!];
  if (take === 'sum' ? !isNumeric(source) : source.to) fail('set.cannotTake', { take, type: typeName(source) });
  const condition = where && inField('where', () => compileCondition(where, { ...scope, fields: type.attributes }));
  const convert = converter(source, target, scope);
  const compare = comparator(source);
  return {
    uses: [{ tables: new Set([type.id]) }, ...(condition ? [condition] : [])],
    value(parameters, sees = () => true) {
      const stored = scope.tables.table(type.id);
      const values = stored.ids().flatMap((id) => {
        if (!sees(type.id, id)) return [];
        const row = stored.row(id)!;
        const value = index === undefined ? id : row[index];
        return value !== null && (!condition || knownValue(condition, row, parameters) === true) ? [value] : [];
      });
      if (take === 'count') return convert(String(values.length));
      if (take === 'sum') return convert(values.reduce<string>((sum, value) => add(sum, String(value)), '0'));
      if (values.length === 0) return undefined;
      const sign = take === 'max' ? 1 : -1;
      return convert(values.reduce((best, value) => (sign * compare(value, best) > 0 ? value : best)));
    }
  };
}
