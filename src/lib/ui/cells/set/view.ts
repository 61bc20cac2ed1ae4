import Variable from '@lucide/svelte/icons/variable';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const setView: CellView<'set'> = {
  icon: Variable,
  draft: {},
  sentences: () => [message('cell.set')]
};
