import SquareCode from '@lucide/svelte/icons/square-code';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const scriptView: CellView<'script'> = {
  icon: SquareCode,
  group: 'shape',
  draft: { code: 'return rows;\n' },
  sentences: ({ code = '', use }) => [
    use
      ? message('scriptForm.runsShared', { id: use })
      : message('scriptForm.runs', { count: code.trim().split('\n').length })
  ],
  form: () => import('./ScriptForm.svelte')
};
