import { today } from '$lib/core/time/calendar';
import type { CellContext, CellScope } from './cell';
import type { Calendar } from '$lib/table/view/filtering';
import { outputSheet } from '$lib/table/view/output-sheet';
import { sheetOfRows, type Sheet } from '$lib/table/view/sheet';

/** The columns that a table or chart cell shows, with no rows, to check it against. */
export function blankSheet(table: string | undefined, scope: CellScope): { sheet: Sheet; calendar: Calendar } {
  const { tables, fields, timeZone } = scope;
  return {
    sheet: sheetOfRows(table === undefined ? fields : tables.types.table(table).attributes, []),
    calendar: { timeZone, today: today(scope.now(), timeZone) }
  };
}

/** The input of such a cell, where it lacks values or rows. Only then can the rows keep it from being shown. */
export function sheetWithGaps({ rows, gapsOf }: CellContext, { tables }: CellScope): Sheet | undefined {
  const gaps = gapsOf();
  return gaps?.cause || rows.hasUnknowns ? outputSheet(tables, { rows, gaps }) : undefined;
}
