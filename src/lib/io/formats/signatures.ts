/** Tells a file's container by its first bytes. */

export function isZip(head: Uint8Array): boolean {
  return [0x50, 0x4b, 3, 4].every((byte, index) => head[index] === byte);
}

/** The container of an .xls file, and of any workbook with a password. */
export function isOldExcel(head: Uint8Array): boolean {
  return [0xd0, 0xcf, 0x11, 0xe0].every((byte, index) => head[index] === byte);
}

export const CELLS_MARK = 'Loadbook: the cells of a workbook\n';

/** What `writeCells` leaves of a workbook. */
export function isBareCells(head: Uint8Array): boolean {
  return String.fromCharCode(...head.subarray(0, CELLS_MARK.length)) === CELLS_MARK;
}

export function isWorkbook(head: Uint8Array): boolean {
  return isZip(head) || isOldExcel(head) || isBareCells(head);
}
