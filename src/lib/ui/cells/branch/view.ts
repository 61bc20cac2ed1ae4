import Split from '@lucide/svelte/icons/split';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const branchView: CellView<'branch'> = {
  icon: Split,
  draft: { cases: [{ when: 'false', next: 'end' }] },
  sentences: ({ cases }, names) =>
    cases.map(({ when, next }) => message('cell.case', { when, next: names.cell(next) })),
  form: () => import('./BranchForm.svelte'),
  output: () => import('./BranchOutput.svelte')
};
