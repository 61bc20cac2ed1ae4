import type { Label } from '$lib/messages/message';
import { fail, inField } from '$lib/core/error';
import { sentenceParts } from '$lib/core/sentence';
import type { CellScope, PreparedCell } from '../cell';
import { inputWithGaps, widgetScope } from '../widget-dataset';
import { checkView, select } from '$lib/table/view/query';
import { headingNamed } from '$lib/table/view/dataset';
import type { TableCell } from './spec';

export function prepare(cell: TableCell, scope: CellScope): PreparedCell {
  const { columns, calendar } = widgetScope(cell.table, scope);
  checkView(columns, cell, calendar);
  const { warn, pivot } = cell;
  if (warn !== undefined && (pivot || inField('warn', () => headingNamed(columns, warn)).type !== 'boolean'))
    inField('warn', () => fail('view.notBoolean', { field: warn }));
  for (const key of ['text', 'warnText'] as const) {
    inField(key, () => {
      for (const part of wordings(cell[key]).flatMap(sentenceParts)) {
        if ('loaded' in part) scope.tables.types.table(part.loaded);
        else if ('field' in part && !pivot) headingNamed(columns, part.field);
      }
    });
  }
  return {
    uses: [],
    preview: () => ({ type: 'done' }),
    async run(context) {
      const input = pivot && inputWithGaps(context, scope);
      if (input) await select(input, cell, calendar);
      return { type: 'done' };
    }
  };
}

const wordings = (label: Label = ''): string[] => (typeof label === 'string' ? [label] : Object.values(label));
