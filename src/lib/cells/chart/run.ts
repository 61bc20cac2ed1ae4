import type { CellScope, PreparedCell } from '../cell';
import { inputWithGaps, widgetScope } from '../widget-dataset';
import { chartData, checkChart } from '$lib/table/view/chart';
import type { ChartCell } from './spec';

export function prepare(cell: ChartCell, scope: CellScope): PreparedCell {
  const { columns, calendar } = widgetScope(cell.table, scope);
  checkChart(columns, cell, calendar);
  return {
    uses: [],
    preview: () => ({ type: 'done' }),
    async run(context) {
      const input = inputWithGaps(context, scope);
      if (input) await chartData(input, cell, calendar);
      return { type: 'done' };
    }
  };
}
