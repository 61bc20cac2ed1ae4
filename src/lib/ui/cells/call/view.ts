import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const callView: CellView<'call'> = {
  icon: CornerDownRight,
  group: 'steer',
  opens: ({ notebook }) => notebook,
  draft: {},
  sentences: ({ notebook, params }, names) => [
    message('callee.says', { notebook: names.notebook(notebook) }),
    ...Object.entries(params).map(([name, value]) => message('callee.says.with', { name, value }))
  ],
  form: () => import('./CallForm.svelte'),
  output: () => import('./CallOutput.svelte')
};
