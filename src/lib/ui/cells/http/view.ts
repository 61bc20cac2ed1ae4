import Send from '@lucide/svelte/icons/send';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const httpView: CellView<'http'> = {
  icon: Send,
  group: 'put',
  draft: {},
  sentences: ({ url, batch }) => [message('http.sentence', { url, batch })],
  form: () => import('./HttpForm.svelte'),
  output: () => import('./Outgoing.svelte')
};
