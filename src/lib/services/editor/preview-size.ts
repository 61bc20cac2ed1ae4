/** How many rows of a cell's output cross to the page at a time. */
export const PREVIEW_ROWS = 100;
