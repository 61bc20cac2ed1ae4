import Hourglass from '@lucide/svelte/icons/hourglass';
import type { CellView } from '../cell-view';

export const waitView: CellView<'wait'> = {
  icon: Hourglass,
  draft: {},
  sentences: () => []
};
