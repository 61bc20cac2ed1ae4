import { add, divide, multiply, remainder, subtract } from '$lib/core/values/decimal';
import { fail, LoadbookError } from '$lib/core/error';
import type { Unknown } from '$lib/core/values/unknown';
import { comparator, isNumeric, typeName, type Value } from '$lib/core/values/value';
import {
  alternatives,
  BOOLEAN,
  commonType,
  DECIMAL,
  expect,
  INTEGER,
  isQuotedDate,
  joinTexts,
  strict,
  term,
  TEXT,
  type Evaluation,
  type Scope,
  type Term
} from './term';
import { isolated, seen, settled } from './unknowns';

const ARITHMETIC: Record<string, ((a: string, b: string) => string) | undefined> = {
  '+': add,
  '-': subtract,
  '*': multiply,
  '/': divide,
  '%': remainder
};

const ORDER: Record<string, ((order: number) => boolean) | undefined> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0
};

/** Arithmetic with null gives null. An order with null is false, and null equals only null. */
export function binary(operator: string, left: Term, right: Term, scope: Scope): Term {
  const mismatch = (): never => fail('formula.operands', { operator, left: typeName(left), right: typeName(right) });

  if (operator === '&&' || operator === '||')
    return logical(operator === '||', expect(left, BOOLEAN, scope), expect(right, BOOLEAN, scope));
  if (operator === '??') return firstPresent([left, right], scope);
  // Text joins only text: where a field was not given a type, `amount + 1` must not quietly give "101".
  if (operator === '+' && commonType(left, right)?.type === 'text') return strict(TEXT, [left, right], joinTexts);

  const compute = ARITHMETIC[operator];
  if (compute) {
    if ((left.type === 'date' || left.type === 'datetime') && right.type !== 'text')
      fail('formula.dateArithmetic', { operator });
    if (![left, right].every((each) => isNumeric(each) || each.type === 'null')) mismatch();
    const whole = operator !== '/' && left.type === 'integer' && right.type === 'integer';
    return strict(whole ? INTEGER : DECIMAL, [left, right], compute);
  }

  const holds = ORDER[operator];
  if (!holds && !/^[=!]==?$/.test(operator)) fail('formula.unsupported');
  if (!commonType(left, right) && !isQuotedDate(left, right) && !isQuotedDate(right, left)) mismatch();
  const { type, terms } = alternatives([left, right], scope);
  const [a, b] = terms;
  if (!holds) {
    const equal = operator.startsWith('=');
    if (a.type === 'null' || b.type === 'null')
      return term(BOOLEAN, (frame) => (settled(a, frame) === settled(b, frame)) === equal);
    return term(BOOLEAN, (frame) => (a.evaluate(frame) === b.evaluate(frame)) === equal);
  }
  if (type.type === 'reference' || type.type === 'boolean') mismatch();
  const compare = comparator(type);
  return term(BOOLEAN, (frame) => {
    const [first, second] = [a.evaluate(frame), b.evaluate(frame)];
    return first !== null && second !== null && holds(compare(first, second));
  });
}

/** `||` if true decides it, `&&` if false does. A known side that decides makes an unknown one irrelevant. */
function logical(decisive: boolean, left: Term, right: Term): Term {
  const decides = (value: Value): boolean => (value === true) === decisive;
  return term(BOOLEAN, (frame) => {
    const first = isolated(left, frame);
    if (!first.unknown) return decides(first.value) ? decisive : right.evaluate(frame) === true;
    let second: typeof first = first;
    try {
      second = isolated(right, frame);
    } catch (error) {
      // The left side may be there to guard the right.
      if (!decides(first.value) || !(error instanceof LoadbookError)) throw error;
    }
    if (!second.unknown && decides(second.value)) return decisive;
    for (const { unknown } of [first, second]) seen(frame, unknown ?? null);
    return decides(first.value) ? decisive : second.value === true;
  });
}

export function unary(operator: string, operand: Term, scope: Scope): Term {
  if (operator === '!') {
    const holds = condition(operand, scope);
    return term(BOOLEAN, (frame) => !holds(frame));
  }
  if (operator !== '-' && operator !== '+') fail('formula.unsupported');
  const type = operand.type === 'integer' ? INTEGER : DECIMAL;
  return strict(type, [expect(operand, type, scope)], (value) => (operator === '-' ? subtract('0', value) : value));
}

/** Null counts as false. Numbers and text are not conditions. */
export function condition(source: Term, scope: Scope): (frame: Evaluation) => boolean {
  const test = expect(source, BOOLEAN, scope);
  return (frame) => test.evaluate(frame) === true;
}

/** Evaluates only the side that is chosen. */
export function choice(test: Term, yes: Term, no: Term, scope: Scope): Term {
  const holds = condition(test, scope);
  const { type, terms } = alternatives([yes, no], scope);
  return term(type, (frame) => terms[holds(frame) ? 0 : 1].evaluate(frame));
}

/** An unknown option is settled by a later one that has a value, or by a closing `null`. */
export function firstPresent(options: readonly Term[], scope: Scope): Term {
  const { type, terms } = alternatives(options, scope);
  return term(type, (frame) => {
    let passed: Unknown | undefined;
    for (const each of terms) {
      const { value, unknown } = isolated(each, frame);
      if (unknown?.kind === 'doubtful') seen(frame, unknown);
      if (!unknown && value !== null) return value;
      passed = each.type === 'null' ? undefined : (passed ?? unknown);
    }
    return seen(frame, passed ?? null);
  });
}
