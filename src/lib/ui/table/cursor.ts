import type { CellRange } from '$lib/services/tables/views';

/** Row -1 is the headings. */
export interface GridPosition {
  row: number;
  column: number;
}

/** The selected cells lie between `anchor` and `focus`. */
export interface GridCursor {
  anchor: GridPosition;
  focus: GridPosition;
}

export interface Extent {
  rows: number;
  columns: number;
  /** How many rows Page Down passes. */
  page: number;
}

type Key = Pick<KeyboardEvent, 'key' | 'code' | 'shiftKey' | 'ctrlKey' | 'metaKey'>;

export const cursorAt = (place: GridPosition): GridCursor => ({ anchor: place, focus: place });

/** Where a key takes the cursor, as in a spreadsheet. Undefined for a key that does not move it. */
export function movedCursor({ anchor, focus }: GridCursor, event: Key, extent: Extent): GridCursor | undefined {
  const far = event.ctrlKey || event.metaKey;
  const [lastRow, lastColumn] = [extent.rows - 1, extent.columns - 1];
  if (far && event.code === 'KeyA')
    return { anchor: { row: lastRow, column: lastColumn }, focus: { row: 0, column: 0 } };
  if (event.key === ' ' && event.shiftKey)
    return { anchor: { ...anchor, column: lastColumn }, focus: { ...focus, column: 0 } };
  const { row, column } = focus;
  const targets: Record<string, Partial<GridPosition> | undefined> = {
    ArrowUp: { row: far ? 0 : row - 1 },
    ArrowDown: { row: far ? lastRow : row + 1 },
    ArrowLeft: { column: far ? 0 : column - 1 },
    ArrowRight: { column: far ? lastColumn : column + 1 },
    PageUp: { row: Math.max(0, row - extent.page) },
    PageDown: { row: row + extent.page },
    Home: { column: 0, row: far ? 0 : row },
    End: { column: lastColumn, row: far ? lastRow : row }
  };
  if (!targets[event.key]) return undefined;
  const extending = event.shiftKey && row >= 0;
  const wanted = { ...focus, ...targets[event.key] };
  const place = {
    row: Math.min(lastRow, Math.max(extending ? 0 : -1, wanted.row)),
    column: Math.max(0, Math.min(lastColumn, wanted.column))
  };
  return extending ? { anchor, focus: place } : cursorAt(place);
}

/** The selected cells that exist, if any do. */
export function selectedRange({ anchor, focus }: GridCursor, extent: Omit<Extent, 'page'>): CellRange | undefined {
  const span = (a: number, b: number, limit: number): [number, number] => [
    Math.max(0, Math.min(a, b)),
    Math.min(limit, Math.max(a, b) + 1)
  ];
  const [rows, columns] = [span(anchor.row, focus.row, extent.rows), span(anchor.column, focus.column, extent.columns)];
  return rows[0] < rows[1] && columns[0] < columns[1] ? { rows, columns } : undefined;
}

export const isBetween = (at: number, [from, to]: [number, number]): boolean => at >= from && at < to;
