import Split from '@lucide/svelte/icons/split';
import type { CellDraft } from '$lib/notebook/draft';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const branchView: CellView<'branch'> = {
  icon: Split,
  group: 'steer',
  // With no condition, the cell is unfinished until one is typed.
  draft: { cases: [{ next: 'end' }] as CellDraft<'branch'>['cases'] },
  sentences: ({ cases }, names) =>
    cases.map(({ when, next }) => message('cell.case', { when, next: names.cell(next) })),
  form: () => import('./BranchForm.svelte'),
  output: () => import('./BranchOutput.svelte')
};
