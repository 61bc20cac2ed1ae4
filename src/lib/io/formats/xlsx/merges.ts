import { MemoryMeter } from '$lib/table/budget';
import type { Raw, SheetRow } from '../sheet';

/** The index of column ZZZ, the last that an address can name. */
export const MAX_COLUMN = 18_277;

const MERGE = /[<:]mergeCell\s[^<>]*?ref=["']([$a-z]{1,5})(\d+):([$a-z]{1,5})(\d+)/gi;
/** What one range takes in memory, roughly. */
const RANGE_BYTES = 80;

export interface MergedRange {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** The index of the column in an address such as `B7`, in either case. */
export function columnOfAddress(address: string): number | undefined {
  const start = address[0] === '$' ? 1 : 0;
  let number = 0;
  for (let at = start; at < start + 3 && at < address.length; at++) {
    const letter = (address.charCodeAt(at) | 0x20) - 0x60;
    if (letter < 1 || letter > 26) break;
    number = number * 26 + letter;
  }
  return number > 0 ? number - 1 : undefined;
}

/** Collects a worksheet's merged ranges from pieces of its text, which must not split a tag. */
export function mergedRanges(): { found: MergedRange[]; search(xml: string): void } {
  const found: MergedRange[] = [];
  const meter = new MemoryMeter();
  const column = (address: string): number => columnOfAddress(address) ?? 0;
  return {
    found,
    search(xml) {
      if (!xml.includes('mergeCell')) return;
      for (const [, left, top, right, bottom] of xml.matchAll(MERGE)) {
        meter.add(RANGE_BYTES);
        found.push({ top: Number(top), bottom: Number(bottom), left: column(left), right: column(right) });
      }
    }
  };
}

/**
 * Applies a worksheet's merged ranges to its rows, which must come in order. A range shows its first cell alone, so
 * whatever the file keeps under it is removed, and the rows that it reaches down over are told of that cell.
 */
export function merger(ranges: readonly MergedRange[]): (row: SheetRow) => void {
  const waiting = ranges.toSorted((a, b) => b.top - a.top);
  let open: (MergedRange & { value?: Raw })[] = [];
  return (row) => {
    const { line, cells } = row;
    while (waiting.length > 0 && waiting.at(-1)!.top <= line) open.push({ ...waiting.pop()! });
    if (open.length > 0) open = open.filter(({ bottom }) => bottom >= line);
    for (const range of open) {
      const { top, left, right, value } = range;
      if (line === top) range.value = cells[left];
      else if (value) (row.merged ??= [])[left] = { line: top, value };
      cells.fill(undefined, line === top ? left + 1 : left, right + 1);
    }
  };
}
