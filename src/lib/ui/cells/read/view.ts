import TableProperties from '@lucide/svelte/icons/table-properties';
import type { CellView } from '../cell-view';

export const readView: CellView<'read'> = {
  icon: TableProperties,
  draft: {},
  sentences: () => []
};
