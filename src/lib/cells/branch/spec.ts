import * as z from 'zod';
import { compileCondition } from '$lib/formula/formula';
import { message } from '$lib/messages/message';
import { inField } from '$lib/core/error';
import { formulaSource, identifier } from '$lib/core/documents/schema';
import { cellBase, cellKind } from '../cell';
import { knownValue, markedParameters } from '../known';

/** Goes to the first case that holds, else on to the cell's `next`. */
export const branch = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('branch'),
    cases: z.array(z.strictObject({ when: formulaSource, next: identifier })).min(1)
  }),
  effect: 'pure',
  prepare({ cases }, scope) {
    const conditions = cases.map(({ when }) => inField('when', () => compileCondition(when, scope)));
    return {
      uses: conditions,
      run(context) {
        const parameters = markedParameters(context);
        const chosen = cases.find((_, index) => knownValue(conditions[index], [], parameters) === true);
        return chosen
          ? { next: chosen.next, summary: message('log.branch', { next: chosen.next }) }
          : { summary: message('log.noCase') };
      }
    };
  }
});
