import * as z from 'zod';
import { tableWidget } from '$lib/core/types/widget';
import { cellKind, readingCellBase } from '../cell';

/** Shows its input, or a stored table, through a view. A run only checks it, and data passes it by. */
export const table = cellKind({
  schema: z.strictObject({ ...readingCellBase, kind: z.literal('table'), ...tableWidget.shape }),
  effect: 'pure',
  takes: 'rows',
  ignoresInput: (cell) => cell.table !== undefined
});

export type TableCell = z.output<typeof table.schema>;
