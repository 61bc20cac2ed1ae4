import Bell from '@lucide/svelte/icons/bell';
import type { CellView } from '../cell-view';

export const notifyView: CellView<'notify'> = {
  icon: Bell,
  draft: {},
  sentences: () => []
};
