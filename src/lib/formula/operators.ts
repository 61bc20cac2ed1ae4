import { add, divide, multiply, remainder, subtract } from '$lib/model/decimal';
import { fail } from '$lib/model/error';
import { comparator, isNumeric, typeName } from '$lib/model/value';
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
  type Frame,
  type Scope,
  type Term
} from './term';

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

  if (operator === '&&' || operator === '||') {
    const [first, second] = [condition(left, scope), condition(right, scope)];
    return term(
      BOOLEAN,
      operator === '&&' ? (frame) => first(frame) && second(frame) : (frame) => first(frame) || second(frame)
    );
  }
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
    return term(BOOLEAN, (frame) => (a.evaluate(frame) === b.evaluate(frame)) === equal);
  }
  if (type.type === 'reference' || type.type === 'boolean') mismatch();
  const compare = comparator(type);
  return term(BOOLEAN, (frame) => {
    const [first, second] = [a.evaluate(frame), b.evaluate(frame)];
    return first !== null && second !== null && holds(compare(first, second));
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
export function condition(source: Term, scope: Scope): (frame: Frame) => boolean {
  const test = expect(source, BOOLEAN, scope);
  return (frame) => test.evaluate(frame) === true;
}

/** Evaluates only the side that is chosen. */
export function choice(test: Term, yes: Term, no: Term, scope: Scope): Term {
  const holds = condition(test, scope);
  const { type, terms } = alternatives([yes, no], scope);
  return term(type, (frame) => terms[holds(frame) ? 0 : 1].evaluate(frame));
}

export function firstPresent(options: readonly Term[], scope: Scope): Term {
  const { type, terms } = alternatives(options, scope);
  return term(type, (frame) => {
    for (const each of terms) {
      const value = each.evaluate(frame);
      if (value !== null) return value;
    }
    return null;
  });
}
