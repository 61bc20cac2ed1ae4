import ChartLine from '@lucide/svelte/icons/chart-line';
import type { CellView } from '../cell-view';

export const chartView: CellView<'chart'> = {
  icon: ChartLine,
  draft: {},
  sentences: () => []
};
