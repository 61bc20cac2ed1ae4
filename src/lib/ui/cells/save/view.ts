import Database from '@lucide/svelte/icons/database';
import { message } from '$lib/messages/message';
import type { CellView } from '../cell-view';

export const saveCellView: CellView<'save'> = {
  icon: Database,
  group: 'put',
  draft: { map: {} },
  sentences({ table, mode, key, dry }, names) {
    const what = message(`saving.${mode}`, { table: names.table(table) });
    const sentence = key ? message('cell.saveKey', { sentence: what, key: key.join(', ') }) : what;
    return [dry ? message('saving.onlyShow', { sentence }) : sentence];
  },
  form: () => import('./SaveForm.svelte'),
  output: () => import('./SaveDiff.svelte')
};
