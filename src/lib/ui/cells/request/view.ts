import Globe from '@lucide/svelte/icons/globe';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const requestView: CellView<'request'> = {
  icon: Globe,
  draft: {},
  sentences: (cell) => {
    const operation = cell.soap?.action.split(/[/#]/).at(-1);
    const method = cell.method ?? (cell.body === undefined ? 'GET' : 'POST');
    return [
      operation
        ? message('cell.soap', { operation, host: new URL(cell.url).host })
        : message('cell.request', { method, url: cell.url })
    ];
  }
};
