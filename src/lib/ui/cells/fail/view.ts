import OctagonX from '@lucide/svelte/icons/octagon-x';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const failView: CellView<'fail'> = {
  icon: OctagonX,
  group: 'steer',
  draft: {},
  sentences: ({ message: text }) => [text ? message('fail.says.with', { text }) : message('fail.says')],
  form: () => import('./FailForm.svelte')
};
