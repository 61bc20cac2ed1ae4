import Globe from '@lucide/svelte/icons/globe';
import { secretNames } from '$lib/cells/calls/contacts';
import type { CellOf } from '$lib/cells';
import { message, type Message } from '$lib/messages/message';
import type { CellView } from '../cell-view';
import { methodOf } from '$lib/io/http/transport';

export const requestView: CellView<'request'> = {
  icon: Globe,
  group: 'get',
  draft: {},
  sentences: (cell) => [
    asks(cell),
    ...secretNames(cell).map((name) => message('request.authenticated', { name })),
    ...(cell.paging ? [message('request.paged', { by: message(`paging.by.${cell.paging.by}`) })] : [])
  ],
  form: () => import('./RequestForm.svelte'),
  output: () => import('./RequestOutput.svelte')
};

function asks(cell: CellOf<'request'>): Message {
  const { url, soap } = cell;
  const operation = soap?.action.split(/[/#]/).at(-1);
  if (operation) return message('cell.soap', { operation, host: new URL(url).host });
  return /^ftp:/i.test(url)
    ? message('request.ftp', { url })
    : message('cell.request', { method: methodOf(cell), url });
}
