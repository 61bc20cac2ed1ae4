import Bell from '@lucide/svelte/icons/bell';
import { excerpt, message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const notifyView: CellView<'notify'> = {
  icon: Bell,
  group: 'put',
  draft: {},
  sentences: ({ via, text, to, url }) => [
    via === 'browser'
      ? message('notify.sentence.browser', { text: excerpt(text) })
      : message('notify.sentence.other', {
          text: excerpt(text),
          target: via === 'email' ? to.join(', ') : url ? new URL(url).host : '…'
        })
  ],
  form: () => import('./NotifyForm.svelte'),
  output: () => import('../http/Outgoing.svelte')
};
