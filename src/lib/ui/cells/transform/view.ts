import Sigma from '@lucide/svelte/icons/sigma';
import type { CellView } from '../cell-view';
import { stepSentence } from './sentences';

export const transformView: CellView<'transform'> = {
  icon: Sigma,
  group: 'shape',
  draft: { steps: [] },
  sentences: ({ steps }, names) => steps.map((step) => stepSentence(step, names)),
  form: () => import('./TransformForm.svelte'),
  output: () => import('./TransformOutput.svelte')
};
