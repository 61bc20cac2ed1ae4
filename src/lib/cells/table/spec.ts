import * as z from 'zod';
import { tablesOfWidget, tableWidget } from '$lib/core/types/widget';
import { widgetNames } from '../widget-names';
import { cellSpec, readingCellBase } from '../spec';

/** Shows its input, or a stored table, through a view. A run only checks it, and data passes it by. */
export const table = cellSpec({
  schema: z.strictObject({ ...readingCellBase, kind: z.literal('table'), ...tableWidget.shape }),
  flow: 'plain',
  effect: 'pure',
  takes: 'rows',
  ignoresInput: (cell) => cell.table !== undefined,
  tables: tablesOfWidget,
  writes: () => undefined,
  contacts: () => [],
  runsAhead: true,
  onlyShows: true,
  replay: 'skip',
  names: widgetNames
});

export type TableCell = z.output<typeof table.schema>;
