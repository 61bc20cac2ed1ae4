import Table2 from '@lucide/svelte/icons/table-2';
import type { CellView } from '../cell-view';

export const tableView: CellView<'table'> = {
  icon: Table2,
  draft: {},
  sentences: () => []
};
