import { apparentType, rawText, type SheetRow } from '$lib/io/formats/sheet';

const NUMBER = /^(\d{1,3})(\p{Ll}?)$/u;
/** Russian forms letter the columns of names, and number those of figures. */
const LETTERS = 'АБВГД';

/**
 * Whether the first of these rows only numbers the columns, as `1 2 3 4`, `1 1а 2` and `А Б 1 2` do under the headings of a
 * form. It must stand over some names or dates: in a table of figures alone, it is data.
 */
export function numbersColumns([row, ...below]: readonly SheetRow[]): boolean {
  const columns = row?.cells.flatMap((cell, column) => (cell ? column : [])) ?? [];
  let [letters, last] = [0, 0];
  for (const column of columns) {
    const text = rawText(row.cells[column]);
    const [, number, suffix] = NUMBER.exec(text) ?? [];
    if (text === LETTERS[letters]) letters++;
    else if (Number(number) === last + 1 || (suffix && Number(number) === last)) last = Number(number);
    else return false;
  }
  const hasWords = (column: number): boolean => {
    const cells = below.map(({ cells }) => cells[column]).filter(apparentType);
    const words = cells.filter((cell) => apparentType(cell) !== 'figure' && rawText(cell).length > 2);
    return 2 * words.length > cells.length;
  };
  return columns.length > 2 && last > 1 && columns.some(hasWords);
}
