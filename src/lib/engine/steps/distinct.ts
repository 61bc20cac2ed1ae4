import * as z from 'zod';
import { fieldName } from '$lib/model/schema';
import { groupsOf } from './groups';
import { positionsOf, stepBase, stepKind } from './step';

/** Keeps one of the rows that agree in these fields, or in all fields if none is named. */
export const distinct = stepKind({
  schema: z.strictObject({
    ...stepBase,
    kind: z.literal('distinct'),
    fields: z.array(fieldName).default([]),
    keep: z.enum(['first', 'last']).default('first')
  }),
  prepare(step, { fields }) {
    const compared = step.fields.length > 0 ? positionsOf(fields, step.fields) : [...fields.keys()];
    return {
      columns: fields,
      uses: [],
      async run(items, context) {
        const groups = await groupsOf(items, compared, context);
        const kept = new Set([...groups.values()].map((group) => group.at(step.keep === 'last' ? -1 : 0)));
        return items.filter((item) => kept.has(item));
      }
    };
  }
});
