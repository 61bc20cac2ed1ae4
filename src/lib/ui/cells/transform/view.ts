import Sigma from '@lucide/svelte/icons/sigma';
import type { CellView } from '../cell-view';

export const transformView: CellView<'transform'> = {
  icon: Sigma,
  draft: { steps: [] },
  sentences: () => []
};
