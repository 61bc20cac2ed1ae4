import { excerpt } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { comparator } from '$lib/core/values/value';
import { binary, choice, condition, firstPresent } from '../operators';
import { alternatives, BOOLEAN, strict, term, TEXT } from '../term';
import { settled } from '../unknowns';
import { simple, type FormulaFunction, type FunctionGroup } from './function';

export const logicFunctions: FunctionGroup = {
  iif: {
    parameters: 'condition[, then, else]',
    takes: (count) => count === 1 || count === 3,
    compile: ([test, yes, no], scope) => (yes ? choice(test, yes, no, scope) : term(BOOLEAN, condition(test, scope)))
  },
  coalesce: { parameters: 'value, value…', takes: (count) => count >= 2, compile: firstPresent },
  isEmpty: {
    parameters: 'value',
    takes: (count) => count === 1,
    compile: ([value]) => term(BOOLEAN, (frame) => String(settled(value, frame) ?? '').trim() === '')
  },
  oneOf: {
    parameters: 'value, option…',
    takes: (count) => count >= 2,
    compile([value, ...options], scope) {
      const tests = options.map((option) => binary('==', value, option, scope));
      return term(BOOLEAN, (frame) => tests.some((test) => test.evaluate(frame)));
    }
  },
  min: extreme(-1),
  max: extreme(1),
  color: simple('"#rrggbb"', [TEXT], TEXT, (value) =>
    isColor(value) ? value.toLowerCase() : fail('formula.color', { value: excerpt(value) })
  )
};

export function isColor(text: string): boolean {
  return /^#([\da-f]{3}){1,2}$/i.test(text);
}

function extreme(sign: 1 | -1): FormulaFunction {
  return {
    parameters: 'value, value…',
    takes: (count) => count >= 2,
    compile(args, scope) {
      const { type, terms } = alternatives(args, scope);
      const compare = comparator(type);
      return strict(type, terms, (...values) =>
        values.reduce((best, each) => (compare(each, best) * sign > 0 ? each : best))
      );
    }
  };
}
