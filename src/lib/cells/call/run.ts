import { compileFormula } from '$lib/formula/formula';
import { message } from '$lib/messages/message';
import { fail, inField } from '$lib/core/error';
import { attributeOf } from '$lib/core/types/object-type';
import { shownValues } from '$lib/core/types/table';
import type { CellContext, CellResult, CellScope, PreparedCell } from '../cell';
import { knownValue, markedParameters } from '../known';
import type { CallCell } from './spec';
import { describeParameters } from '$lib/core/values/describe';
import { describeViolation } from '$lib/validation/row-rules';

export function prepare(cell: CallCell, scope: CellScope): PreparedCell {
  const { name: notebook, startRules, tables } = scope.callee();
  const startType = startRules.type;
  const formulas = new Map(
    Object.entries(cell.params).map(([name, source]) => [
      name,
      inField(name, () => compileFormula(source, scope, attributeOf(startType, name)))
    ])
  );
  for (const { name, required, default: fallback } of startType.attributes)
    if (required && fallback === undefined && !formulas.has(name)) fail('callee.needs', { notebook, name });

  const run = (context: CellContext): CellResult => {
    const parameters = markedParameters(context);
    const row = startType.attributes.map(({ name }, index) =>
      inField(name, () =>
        formulas.has(name) ? knownValue(formulas.get(name)!, [], parameters) : startRules.defaultOf(index)
      )
    );
    for (const violation of startRules.violations(row))
      fail('callee.refused', { notebook, cause: describeViolation(violation) });
    const given = startRules.valuesOf(row);
    const shown = describeParameters(shownValues(scope.tables, startType.attributes, given));
    return {
      type: 'call',
      parameters: given,
      summary: shown ? message('callee.with', { notebook, parameters: shown }) : undefined
    };
  };
  return {
    uses: [...formulas.values(), { tables: new Set(tables) }],
    run,
    preview: (context) => ({ type: 'done', summary: run(context).summary })
  };
}
