import { message } from '$lib/messages/message';
import { KEYS } from '../format';
import { FrameReader, FrameWriter } from './frame';
import { DamagedTableError, type PageSummary } from './page';

/** Most pages have the same attributes, so each names its list by position. Their first ids follow from the lengths. */
interface TableHead {
  layouts: (readonly string[])[];
  pages: [length: number, live: number, revision: number, sequence: number, layout: number][];
}

/** The record that lists a table's pages. */
export function encodeTableHead(table: string, summaries: readonly PageSummary[]): Uint8Array {
  const layouts: TableHead['layouts'] = [];
  const pages = summaries.map(({ length, live, revision, sequence, attributes }): TableHead['pages'][number] => {
    const known = layouts.findLastIndex((layout) => sameNames(layout, attributes));
    return [length, live, revision, sequence, known < 0 ? layouts.push(attributes) - 1 : known];
  });
  return new FrameWriter().finish({ layouts, pages } satisfies TableHead, KEYS.tableHead(table));
}

/** Fails if the record is missing or damaged. */
export function decodeTableHead(table: string, stored: unknown): PageSummary[] {
  const head = FrameReader.open<TableHead>(stored, KEYS.tableHead(table))?.header();
  if (!head) throw new DamagedTableError(message('store.damagedTable', { table }));
  let next = 1;
  return head.pages.map(([length, live, revision, sequence, layout]) => {
    const first = next;
    next += length;
    return { first, length, live, revision, sequence, attributes: head.layouts[layout] };
  });
}

export const sameNames = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((name, at) => name === b[at]);
