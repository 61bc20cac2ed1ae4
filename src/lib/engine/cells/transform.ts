import * as z from 'zod';
import { message, type Message } from '$lib/messages/message';
import { within } from '$lib/model/error';
import type { Row } from '$lib/model/value';
import { mapRows } from '../batches';
import { cellKind, readingCellBase } from '../cell';
import { prepareStep, stepSchema } from '../steps';

/** Passes each row through a list of steps. A failure names the row by its place in the cell's input. */
export const transform = cellKind({
  schema: z.strictObject({ ...readingCellBase, kind: z.literal('transform'), steps: z.array(stepSchema) }),
  effect: 'pure',
  takes: 'rows',
  gives: 'rows',
  prepare(cell, scope) {
    let columns = scope.fields;
    const steps = cell.steps.map((step, index) => {
      const place = (cause: Message): Message =>
        message('at.step', { step: `${index + 1} (${'field' in step ? step.field : step.kind})`, cause });
      const prepared = within(place, () => prepareStep(step, { ...scope, fields: columns }));
      columns = prepared.columns;
      return { ...prepared, place };
    });

    return {
      columns,
      uses: steps.flatMap(({ uses }) => uses),
      async run(context) {
        let rows: readonly (Row | undefined)[] = context.rows;
        let kept = context.rows;
        for (const { apply, place } of steps) {
          const rowsIn = kept.length;
          rows = await mapRows(rows, context, (row) => row && within(place, () => apply(row, context.parameters)));
          kept = rows.filter((row) => row !== undefined);
          context.log('debug', place(message('log.rowsInOut', { rowsIn, rowsOut: kept.length })));
        }
        const summary = message('log.rowsInOut', { rowsIn: context.rows.length, rowsOut: kept.length });
        return { output: { columns, rows: kept }, summary };
      }
    };
  }
});
