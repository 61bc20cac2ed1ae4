import Repeat from '@lucide/svelte/icons/repeat';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const eachView: CellView<'each'> = {
  icon: Repeat,
  group: 'steer',
  draft: {},
  sentences({ days, body, parallel, collect }, names) {
    const over = days ? message('each.says.days', days) : message('each.says.rows');
    return [
      message('each.says.body', { over, cell: names.cell(body) }),
      ...(parallel > 1 ? [message('each.says.parallel', { count: parallel })] : []),
      ...(collect ? [message('each.says.collect', { cell: names.cell(collect) })] : [])
    ];
  },
  form: () => import('./EachForm.svelte'),
  output: () => import('./EachOutput.svelte')
};
