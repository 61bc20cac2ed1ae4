import Database from '@lucide/svelte/icons/database';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const saveView: CellView<'save'> = {
  icon: Database,
  draft: {},
  sentences: ({ table }, names) => [message('cell.save', { table: names.table(table) })]
};
