import Braces from '@lucide/svelte/icons/braces';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const extractView: CellView<'extract'> = {
  icon: Braces,
  draft: {},
  sentences: ({ rows }) => [message('cell.extract', { rows: rows ?? '' })]
};
