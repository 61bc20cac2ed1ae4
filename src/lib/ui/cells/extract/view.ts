import Braces from '@lucide/svelte/icons/braces';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const extractView: CellView<'extract'> = {
  icon: Braces,
  group: 'shape',
  draft: { fields: {} },
  sentences({ format, rows, sheet, fields }) {
    const names = Object.keys(fields).join(', ');
    if (format === 'xml' || format === 'json')
      return [message('cell.extract', { rows }), message('extractForm.takes', { names })];
    return [
      sheet ? message('extractForm.readsSheet', { names, sheet }) : message('extractForm.readsColumns', { names })
    ];
  },
  form: () => import('./ExtractForm.svelte')
};
