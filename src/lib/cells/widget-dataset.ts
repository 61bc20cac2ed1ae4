import { today } from '$lib/core/time/calendar';
import type { Column } from '$lib/core/values/value';
import { datasetOf, type Dataset } from '$lib/table/view/dataset';
import type { Calendar } from '$lib/table/view/filtering';
import type { CellContext, CellScope } from './cell';

/** What a table or chart cell is checked against: the columns that it shows, and today. */
export function widgetScope(
  table: string | undefined,
  scope: CellScope
): { columns: readonly Column[]; calendar: Calendar } {
  const { tables, fields, timeZone } = scope;
  return {
    columns: table === undefined ? fields : tables.types.table(table).attributes,
    calendar: { timeZone, today: today(scope.now(), timeZone) }
  };
}

/** The input of such a cell, where it lacks values or rows. Only then can the rows keep it from being shown. */
export function inputWithGaps({ rows, gapsOf }: CellContext, { tables }: CellScope): Dataset | undefined {
  const gaps = gapsOf();
  return gaps?.cause || rows.hasUnknowns ? datasetOf(tables, { rows, gaps }) : undefined;
}
