import * as z from 'zod';
import { compileFormula } from '$lib/formula/formula';
import { message } from '$lib/messages/message';
import { inField } from '$lib/model/error';
import { formulaSource } from '$lib/model/schema';
import { shownValues } from '$lib/model/table';
import { cellBase, cellKind } from '../cell';
import { describeParameters } from '../run-log';

/** Changes the run's working copy of its parameters with `attr("X", value)`: all of the changes, or none. */
export const set = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('set'), formula: formulaSource }),
  effect: 'pure',
  prepare(cell, scope) {
    const formula = inField('formula', () => compileFormula(cell.formula, { ...scope, writable: true }));
    const written = scope.attributes.filter(({ name }) => formula.writes.has(name));
    return {
      uses: [formula],
      run(context) {
        const parameters = { ...context.parameters };
        formula.evaluate([], parameters);
        return {
          parameters,
          summary: message('log.set', {
            parameters: describeParameters(shownValues(scope.tables, written, parameters))
          })
        };
      }
    };
  }
});
