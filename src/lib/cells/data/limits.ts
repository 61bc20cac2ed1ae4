/** Every edit of a notebook reads all of its text again, so the rows that live in it are kept few. */
export const MAX_DATA_ROWS = 1000;
export const MAX_DATA_VALUES = 10_000;

export const fitsInNotebook = (rows: number, columns: number): boolean =>
  rows <= MAX_DATA_ROWS && rows * columns <= MAX_DATA_VALUES;
