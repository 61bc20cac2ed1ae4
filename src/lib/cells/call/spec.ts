import * as z from 'zod';
import { compileFormula } from '$lib/formula/formula';
import { message } from '$lib/messages/message';
import { fail, inField } from '$lib/core/error';
import { attributeOf } from '$lib/core/types/object-type';
import { formulaSource, identifier } from '$lib/core/documents/schema';
import { shownValues } from '$lib/core/types/table';
import { cellBase, cellKind, type CellContext, type CellResult } from '../cell';
import { knownValue, markedParameters } from '../known';
import { describeParameters, describeViolation } from '$lib/runtime/run/log';

/** Runs another notebook as a part of this run. A parameter that is not given takes its default. */
export const call = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('call'),
    notebook: identifier,
    params: z.record(identifier, formulaSource).default({})
  }),
  effect: 'writes',
  prepare(cell, scope) {
    const callee = scope.planOf(cell.notebook);
    const { startType, startRules } = callee;
    const notebook = callee.notebook.name ?? cell.notebook;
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
      return { call: given, summary: shown ? message('callee.with', { notebook, parameters: shown }) : undefined };
    };
    return {
      callee,
      uses: [...formulas.values(), { tables: new Set([...callee.used('tables'), ...startRules.tables]) }],
      run,
      preview: (context) => ({ summary: run(context).summary })
    };
  }
});
