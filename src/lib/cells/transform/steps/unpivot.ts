import * as z from 'zod';
import { fieldName } from '$lib/core/documents/schema';
import { isUnknown } from '$lib/core/values/unknown';
import { checkRowCount, pick, positionsOf, sharedColumn, stepBase, stepKind, withUniqueNames, type Item } from './step';

/** Turns these fields into rows of a name and a value. The other fields are repeated. */
export const unpivot = stepKind({
  schema: z.strictObject({
    ...stepBase,
    kind: z.literal('unpivot'),
    fields: z.array(fieldName).min(1),
    names: fieldName.default('name'),
    values: fieldName.default('value'),
    keepEmpty: z.boolean().optional()
  }),
  prepare(step, { fields }) {
    const turned = positionsOf(fields, [...new Set(step.fields)]);
    const kept = [...fields.keys()].filter((at) => !turned.includes(at));
    const { type, to } = pick(fields, turned).reduce(sharedColumn);
    return {
      columns: withUniqueNames([
        ...pick(fields, kept),
        { name: step.names, type: 'text' },
        { name: step.values, type, to }
      ]),
      uses: [],
      async run(items, context) {
        const rows: Item[] = [];
        await context.visit(items, ({ values, origin }) => {
          for (const at of turned) {
            const value = values[at];
            // What was not found makes no row, which is then missing. An ignored error keeps its row.
            if (isUnknown(value) && value.kind !== 'ignored' && !step.keepEmpty) context.lose(value);
            else if (value !== null || step.keepEmpty)
              rows.push({ values: [...pick(values, kept), fields[at].name, value], origin });
          }
          checkRowCount(rows.length);
        });
        return rows;
      }
    };
  }
});
