import type { CellScope, PreparedCell } from '../cell';
import { blankSheet, sheetWithGaps } from '../widget-sheet';
import { chartData, checkChart } from '$lib/table/view/chart';
import type { ChartCell } from './spec';

export function prepare(cell: ChartCell, scope: CellScope): PreparedCell {
  const { sheet, calendar } = blankSheet(cell.table, scope);
  checkChart(sheet, cell, calendar);
  return {
    uses: [],
    preview: () => ({ type: 'done' }),
    async run(context) {
      const input = sheetWithGaps(context, scope);
      if (input) await chartData(input, cell, calendar);
      return { type: 'done' };
    }
  };
}
