import FileText from '@lucide/svelte/icons/file-text';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const fileView: CellView<'file'> = {
  icon: FileText,
  group: 'get',
  onDashboard: true,
  draft: {},
  sentences: () => [message('cell.file')],
  form: () => import('./FileForm.svelte'),
  output: () => import('./FileOutput.svelte')
};
