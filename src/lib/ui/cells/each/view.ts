import Repeat from '@lucide/svelte/icons/repeat';
import type { CellView } from '../cell-view';

export const eachView: CellView<'each'> = {
  icon: Repeat,
  draft: {},
  sentences: () => []
};
