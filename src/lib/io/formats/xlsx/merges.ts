import type { Raw, SheetRow } from '../sheet';

interface Range {
  top: number;
  bottom: number;
  left: number;
  right: number;
  value?: Raw;
}

/** The index of the column in an address such as `B7`, in either case. */
export function columnOfAddress(address: string): number | undefined {
  const letters = /^\$?([A-Z]{1,3})/i.exec(address)?.[1].toUpperCase();
  return letters ? [...letters].reduce((sum, each) => sum * 26 + each.charCodeAt(0) - 64, 0) - 1 : undefined;
}

/**
 * Applies a worksheet's merged ranges to its rows, which must come in order. A range shows its first cell alone, so
 * whatever the file keeps under it is removed, and the rows that it reaches down over are told of that cell.
 */
export function merger(sheetXml: string): (row: SheetRow) => void {
  const found = sheetXml.matchAll(/[<:]mergeCell\s[^<>]*?ref=["']([$a-z]{1,5})(\d+):([$a-z]{1,5})(\d+)/gi);
  const waiting = Array.from(found, ([, left, top, right, bottom]): Range => {
    return {
      top: Number(top),
      bottom: Number(bottom),
      left: columnOfAddress(left) ?? 0,
      right: columnOfAddress(right) ?? 0
    };
  }).sort((a, b) => b.top - a.top);
  let open: Range[] = [];
  return (row) => {
    const { line, cells } = row;
    while (waiting.length > 0 && waiting.at(-1)!.top <= line) open.push(waiting.pop()!);
    if (open.length > 0) open = open.filter(({ bottom }) => bottom >= line);
    for (const range of open) {
      const { top, left, right, value } = range;
      if (line === top) range.value = cells[left];
      else if (value) (row.merged ??= [])[left] = { line: top, value };
      cells.fill(undefined, line === top ? left + 1 : left, right + 1);
    }
  };
}
