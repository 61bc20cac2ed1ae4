import * as z from 'zod';
import { chartWidget, tablesOfWidget } from '$lib/core/types/widget';
import { widgetNames } from '../widget-names';
import { cellSpec, readingCellBase } from '../spec';

/** Draws its input, or a stored table. A run only checks it, and data passes it by. */
export const chart = cellSpec({
  schema: z.strictObject({ ...readingCellBase, kind: z.literal('chart'), ...chartWidget.shape }),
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

export type ChartCell = z.output<typeof chart.schema>;
