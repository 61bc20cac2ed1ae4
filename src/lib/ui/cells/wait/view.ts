import Hourglass from '@lucide/svelte/icons/hourglass';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const waitView: CellView<'wait'> = {
  icon: Hourglass,
  group: 'steer',
  draft: { seconds: '10' },
  sentences({ seconds = 0, until, table, timeout }, names) {
    if (until !== undefined) return [message('wait.says.until', { until })];
    if (table === undefined) return [message('wait.says.seconds', { seconds })];
    const waiting = message('wait.says.table', { table: names.table(table) });
    return timeout === undefined ? [waiting] : [waiting, message('wait.says.timeout', { seconds: timeout })];
  },
  form: () => import('./WaitForm.svelte')
};
