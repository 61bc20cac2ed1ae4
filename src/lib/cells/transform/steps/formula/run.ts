import { compileFormula } from '$lib/formula/formula';
import { inField } from '$lib/core/error';
import { evaluator, fillField, type PreparedStep, type StepScope } from '../step';
import type { FormulaStep } from './spec';

export function prepare({ field, value }: FormulaStep, scope: StepScope): PreparedStep {
  const compiled = inField('value', () => compileFormula(value, scope));
  const evaluate = evaluator(compiled, scope.fields);
  const column = { name: field, type: compiled.type, to: compiled.to };
  return fillField(scope.fields, column, [compiled], (context) => (row) => evaluate(row, context.parameters));
}
