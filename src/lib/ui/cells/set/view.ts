import Variable from '@lucide/svelte/icons/variable';
import type { Assignment } from '$lib/cells/set/spec';
import { message, type Message } from '$lib/messages/message';
import type { CellView, Names } from '../cell-view';

export const setView: CellView<'set'> = {
  icon: Variable,
  group: 'steer',
  draft: {},
  sentences({ changes, formula }, names) {
    const sentences = changes.map((change) => sentenceOf(change, names));
    const written = new Set([...formula.matchAll(/\battr\s*\(\s*["']([^"']+)["']\s*,/g)].map(([, name]) => name));
    if (written.size > 0) sentences.push(message('set.says.formula', { names: [...written].join(', ') }));
    return sentences.length > 0 ? sentences : [message('cell.set')];
  },
  form: () => import('./SetForm.svelte')
};

function sentenceOf(change: Assignment, names: Names): Message {
  const { variable } = change;
  if (change.kind === 'set') return message('set.says.set', { variable, value: change.value });
  if (change.kind === 'increment') return message('set.says.increment', { variable, by: change.by });
  const value = `${change.take}(${change.field ?? ''})`;
  return message('set.says.refresh', { variable, value, table: names.table(change.table) });
}
