import * as z from 'zod';
import { compileFormula } from '$lib/formula/formula';
import { message } from '$lib/messages/message';
import { inField } from '$lib/model/error';
import { formulaSource } from '$lib/model/schema';
import { shownValues } from '$lib/model/table';
import { cellBase, cellKind } from '../cell';
import { describeParameters } from '../run-log';
import { changeSchema, prepareChange } from './set-change';

/** Changes variables and parameters, by its list and then by its formula's `attr("X", value)`: all of them, or none. */
export const set = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('set'),
    changes: z.array(changeSchema).default([]),
    formula: formulaSource.default('')
  }),
  effect: 'pure',
  prepare(cell, scope) {
    const changes = cell.changes.map((change) => ({
      name: change.variable,
      ...inField(change.variable, () => prepareChange(change, scope))
    }));
    const formula = cell.formula.trim()
      ? inField('formula', () => compileFormula(cell.formula, { ...scope, writable: true }))
      : undefined;
    const writes = new Set([...changes.map(({ name }) => name), ...(formula?.writes ?? [])]);
    const written = scope.attributes.filter(({ name }) => writes.has(name));
    return {
      uses: [
        ...changes.flatMap(({ name, uses }) => uses.map((use) => ({ ...use, writes: new Set([name]) }))),
        formula ?? {}
      ],
      run(context) {
        const parameters = { ...context.parameters };
        const assigned = new Set<string>();
        const watched = new Proxy(parameters, {
          set: (target, name: string, value) => Reflect.set(target, name, value) && Boolean(assigned.add(name))
        });
        for (const change of changes) {
          const value = inField(change.name, () => change.value(parameters));
          if (value !== undefined) watched[change.name] = value;
        }
        formula?.evaluate([], watched);
        return {
          parameters,
          assigned,
          summary: message('log.set', {
            parameters: describeParameters(shownValues(scope.tables, written, parameters))
          })
        };
      }
    };
  }
});
