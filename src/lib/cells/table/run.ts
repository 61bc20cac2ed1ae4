import type { Label } from '$lib/messages/message';
import { fail, inField } from '$lib/core/error';
import { sentenceParts } from '$lib/core/sentence';
import type { CellScope, PreparedCell } from '../cell';
import { blankSheet, sheetWithGaps } from '../widget-sheet';
import { checkView, select } from '$lib/table/view/query';
import { columnOf } from '$lib/table/view/sheet';
import type { TableCell } from './spec';

export function prepare(cell: TableCell, scope: CellScope): PreparedCell {
  const { sheet, calendar } = blankSheet(cell.table, scope);
  checkView(sheet, cell, calendar);
  const { warn, pivot } = cell;
  if (warn !== undefined && (pivot || inField('warn', () => columnOf(sheet, warn)).heading.type !== 'boolean'))
    inField('warn', () => fail('view.notBoolean', { field: warn }));
  for (const key of ['text', 'warnText'] as const) {
    inField(key, () => {
      for (const part of wordings(cell[key]).flatMap(sentenceParts)) {
        if ('loaded' in part) scope.tables.types.table(part.loaded);
        else if ('field' in part && !pivot) columnOf(sheet, part.field);
      }
    });
  }
  return {
    uses: [],
    preview: () => ({ type: 'done' }),
    async run(context) {
      const input = pivot && sheetWithGaps(context, scope);
      if (input) await select(input, cell, calendar);
      return { type: 'done' };
    }
  };
}

const wordings = (label: Label = ''): string[] => (typeof label === 'string' ? [label] : Object.values(label));
