import * as z from 'zod';
import { tableWidget } from '$lib/core/types/widget';
import { entriesOf, textsOf } from '$lib/core/documents/rewrite';
import { sentenceParts } from '$lib/core/sentence';
import { widgetNames } from '../widget-names';
import { cellSpec, readingCellBase } from '../spec';

/** Shows its input, or a stored table, through a view. A run only checks it, and data passes it by. */
export const table = cellSpec({
  schema: z.strictObject({ ...readingCellBase, kind: z.literal('table'), ...tableWidget.shape }),
  flow: 'plain',
  effect: 'pure',
  takes: 'rows',
  ignoresInput: (cell) => cell.table !== undefined,
  tables: ({ table, text, warnText }) => [table, ...[text, warnText].flatMap(tablesInSentence)],
  writes: () => undefined,
  contacts: () => [],
  runsAhead: true,
  onlyShows: true,
  replay: 'skip',
  names: widgetNames
});

export type TableCell = z.output<typeof table.schema>;

function tablesInSentence(label: unknown): string[] {
  const wordings = textsOf([label, ...entriesOf(label).map(([, wording]) => wording)]);
  return wordings.flatMap(sentenceParts).flatMap((part) => ('loaded' in part ? part.loaded : []));
}
