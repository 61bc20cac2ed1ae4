import { today } from '$lib/model/calendar';
import type { CellScope } from '../cell';
import type { Calendar } from './filtering';
import { sheetOfRows, type Sheet } from './sheet';

/** The columns that a table or chart cell shows, with no rows, to check it against. */
export function blankSheet(table: string | undefined, scope: CellScope): { sheet: Sheet; calendar: Calendar } {
  const { tables, fields, timeZone } = scope;
  return {
    sheet: sheetOfRows(table === undefined ? fields : tables.types.table(table).attributes, []),
    calendar: { timeZone, today: today(scope.now(), timeZone) }
  };
}
