import OctagonX from '@lucide/svelte/icons/octagon-x';
import type { CellView } from '../cell-view';

export const failView: CellView<'fail'> = {
  icon: OctagonX,
  draft: {},
  sentences: () => []
};
