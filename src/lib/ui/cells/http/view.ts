import Send from '@lucide/svelte/icons/send';
import type { CellView } from '../cell-view';

export const httpView: CellView<'http'> = {
  icon: Send,
  draft: {},
  sentences: () => []
};
