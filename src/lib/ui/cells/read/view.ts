import TableProperties from '@lucide/svelte/icons/table-properties';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const readView: CellView<'read'> = {
  icon: TableProperties,
  group: 'get',
  draft: {},
  sentences({ table: id, where }, names) {
    const table = names.table(id);
    return [where ? message('saving.readWhere', { table, where }) : message('saving.read', { table })];
  },
  form: () => import('./ReadForm.svelte')
};
