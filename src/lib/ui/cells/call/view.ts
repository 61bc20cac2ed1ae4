import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
import type { CellView } from '../cell-view';

export const callView: CellView<'call'> = {
  icon: CornerDownRight,
  draft: {},
  sentences: () => []
};
