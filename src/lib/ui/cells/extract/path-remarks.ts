import type { Message } from '$lib/messages/message';
import type { CellViewModel } from '$lib/services/editor/cell-view-model';

type Outcome = Pick<CellViewModel, 'error' | 'warnings'>;

/** What an extract's preview has to say of the path to its rows. */
export function rowsRemark(outcome: Outcome | undefined): Message | undefined {
  return remarksOf(outcome).find(({ code }) => code === 'extract.noRows');
}

/** What an extract's preview has to say of a field's path, or of its column's heading. */
export function pathRemark(outcome: Outcome | undefined, name: string, path = name): Message | undefined {
  return remarksOf(outcome).find(({ code, values = {} }) => {
    if (code === 'extract.absentField' || code === 'extract.absentPath') return values.field === name;
    if (code === 'path.notValue' || code === 'path.severalValues') return values.path === path;
    return (code === 'extract.noColumn' || code === 'extract.columnTwice') && values.heading === path;
  });
}

/** Each message, and the causes inside it. */
function remarksOf({ error, warnings }: Outcome = { warnings: [] }): Message[] {
  const all = error ? [error, ...warnings] : [...warnings];
  for (const { values: { cause } = {} } of all) if (typeof cause === 'object' && 'code' in cause) all.push(cause);
  return all;
}
