import * as z from 'zod';
import { chartWidget } from '$lib/core/types/widget';
import { cellKind, readingCellBase } from '../cell';

/** Draws its input, or a stored table. A run only checks it, and data passes it by. */
export const chart = cellKind({
  schema: z.strictObject({ ...readingCellBase, kind: z.literal('chart'), ...chartWidget.shape }),
  effect: 'pure',
  takes: 'rows',
  ignoresInput: (cell) => cell.table !== undefined
});

export type ChartCell = z.output<typeof chart.schema>;
