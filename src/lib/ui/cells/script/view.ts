import SquareCode from '@lucide/svelte/icons/square-code';
import type { CellView } from '../cell-view';

export const scriptView: CellView<'script'> = {
  icon: SquareCode,
  draft: {},
  sentences: () => []
};
