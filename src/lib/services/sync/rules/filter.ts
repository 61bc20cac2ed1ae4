import * as z from 'zod';
import { compileCondition } from '$lib/formula/formula';
import type { Scope } from '$lib/formula/term';
import { decimal } from '$lib/core/values/decimal';
import { because } from '$lib/core/documents/schema';
import { columnIndex, isNumeric, type Column, type Row, type Typed } from '$lib/core/values/value';

const COMPARISONS = ['==', '!=', '>', '<', '>=', '<='] as const;
const MAX_DEPTH = 20;

export type ComparisonOperator = (typeof COMPARISONS)[number];
export type Constant = string | number | boolean | null;
export type Operand = ['property', string] | ['const', Constant] | ['sourceProvider' | 'destinationProvider', 'domain'];
export type RuleFilter =
  [ComparisonOperator, Operand, Operand] | ['isNull', Operand] | ['not', RuleFilter] | ['and' | 'or', ...RuleFilter[]];

/** The domains of a rule's two providers. Nothing else of a provider can be named. */
export type Domains = Record<'sourceProvider' | 'destinationProvider', string>;

function isOperand(value: unknown): value is Operand {
  if (!Array.isArray(value) || value.length !== 2) return false;
  const [kind, argument] = value as unknown[];
  if (kind === 'const') return argument === null || ['string', 'number', 'boolean'].includes(typeof argument);
  if (kind === 'property') return typeof argument === 'string';
  return (kind === 'sourceProvider' || kind === 'destinationProvider') && argument === 'domain';
}

function isFilter(value: unknown, depth = 0): value is RuleFilter {
  if (!Array.isArray(value) || depth > MAX_DEPTH) return false;
  const [operator, ...parts] = value as unknown[];
  if (operator === 'and' || operator === 'or' || operator === 'not')
    return (
      (operator === 'not' ? parts.length === 1 : parts.length > 0) && parts.every((part) => isFilter(part, depth + 1))
    );
  const count = operator === 'isNull' ? 1 : COMPARISONS.includes(operator as ComparisonOperator) ? 2 : -1;
  return parts.length === count && parts.every(isOperand);
}

export const operandSchema = z.custom<Operand>(isOperand, because('sync.badValue'));

/** Null and `[]` both mean no filter. */
export const filterSchema = z.preprocess(
  (value) => (Array.isArray(value) && value.length === 0 ? null : value),
  z.custom<RuleFilter | null>((value) => value === null || isFilter(value), because('sync.badFilter'))
);

export function resolved(operand: Operand, domains: Domains): Operand {
  return operand[0] === 'property' || operand[0] === 'const' ? operand : ['const', domains[operand[0]]];
}

/** The same filter with each operand replaced. */
export function mapOperands(filter: RuleFilter, map: (operand: Operand) => Operand): RuleFilter {
  const [operator, ...parts] = filter;
  return [operator, ...parts.map((part) => (isOperand(part) ? map(part) : mapOperands(part, map)))] as RuleFilter;
}

export function propertiesOf(filter: RuleFilter | null): string[] {
  const names = new Set<string>();
  if (filter) mapOperands(filter, (operand) => (operand[0] === 'property' && names.add(operand[1]), operand));
  return [...names];
}

/** A filter, with its providers' domains resolved, in the formula language. A constant takes its neighbour's type. */
export function formulaOf(filter: RuleFilter, columns: readonly Column[]): string {
  const typeOf = ([kind, name]: Operand): Typed | undefined =>
    kind === 'property' ? columns[columnIndex(columns, name)] : undefined;
  const write = ([kind, value]: Operand, other?: Typed): string =>
    kind === 'property' ? `etlValue(${JSON.stringify(value)})` : literal(value, other);
  switch (filter[0]) {
    case 'and':
    case 'or': {
      const [operator, ...parts] = filter;
      return `(${parts.map((part) => formulaOf(part, columns)).join(operator === 'and' ? ' && ' : ' || ')})`;
    }
    case 'not':
      return `!${formulaOf(filter[1], columns)}`;
    case 'isNull':
      return `(${write(filter[1])} == null)`;
    default: {
      const [operator, left, right] = filter as [ComparisonOperator, Operand, Operand];
      return `(${write(left, typeOf(right))} ${operator} ${write(right, typeOf(left))})`;
    }
  }
}

function literal(value: Constant, other: Typed | undefined): string {
  if (value === null) return 'null';
  if (other ? isNumeric(other) : typeof value === 'number') return `(${decimal(String(value).trim())})`;
  const isBoolean = other
    ? other.type === 'boolean' && /^(true|false)$/.test(String(value))
    : typeof value === 'boolean';
  return isBoolean ? String(value) : JSON.stringify(String(value));
}

/** `test` takes the values of `reads`, in that order, with a reference as the text of its key. */
export function compileFilter(
  filter: RuleFilter | null,
  columns: readonly Column[],
  scope: Omit<Scope, 'fields' | 'attributes'>
): { reads: string[]; test(values: Row): boolean } {
  const reads = propertiesOf(filter);
  if (!filter) return { reads, test: () => true };
  const fields = reads.map((name): Column => {
    const { type } = columns[columnIndex(columns, name)];
    return { name, type: type === 'reference' ? 'text' : type };
  });
  const condition = compileCondition(formulaOf(filter, fields), { ...scope, fields, attributes: [] });
  return { reads, test: (values) => condition.evaluate(values, {}) === true };
}
