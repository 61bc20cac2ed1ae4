import * as z from 'zod';
import { chartWidget } from '$lib/core/types/widget';
import { cellKind, readingCellBase } from '../cell';
import { blankSheet, sheetWithGaps } from '$lib/table/view/blank-sheet';
import { chartData, checkChart } from '$lib/table/view/chart';

/** Draws its input, or a stored table. A run only checks it, and data passes it by. */
export const chart = cellKind({
  schema: z.strictObject({ ...readingCellBase, kind: z.literal('chart'), ...chartWidget.shape }),
  effect: 'pure',
  takes: 'rows',
  ignoresInput: (cell) => cell.table !== undefined,
  prepare(cell, scope) {
    const { sheet, calendar } = blankSheet(cell.table, scope);
    checkChart(sheet, cell, calendar);
    return {
      uses: [],
      preview: () => ({}),
      async run(context) {
        const input = sheetWithGaps(context, scope);
        if (input) await chartData(input, cell, calendar);
        return {};
      }
    };
  }
});
