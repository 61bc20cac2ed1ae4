import Grid3x3 from '@lucide/svelte/icons/grid-3x3';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const dataView: CellView<'data'> = {
  icon: Grid3x3,
  group: 'get',
  draft: { columns: [{ name: 'column_1' }, { name: 'column_2' }], rows: [['', '']] },
  sentences: ({ columns }) => [message('data.sentence', { names: columns.map(({ name }) => name).join(', ') })],
  form: () => import('./DataForm.svelte')
};
