import { pagesOf, type Content } from '$lib/io/formats/content';
import type { Raw } from '$lib/io/formats/sheet';
import { message, type Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { plainValue, type MarkedRow } from '$lib/core/values/unknown';
import { columnIndex, type Column } from '$lib/core/values/value';
import type { CellContext } from '../cell';
import type { Extractor, RawColumns } from './extractor';

/** One document to read, and how to name it in a message. */
export interface SourceDocument {
  content: Content;
  place(cause: Message): Message;
  /** The row whose field held it. */
  row?: MarkedRow;
}

export function replyPages(content: Content, encoding: string | undefined): SourceDocument[] {
  const pages = pagesOf({ ...content, encoding: encoding ?? content.encoding });
  return pages.map((page, index) => ({
    content: page,
    place: (cause) => (pages.length > 1 ? message('at.page', { page: index + 1, cause }) : cause)
  }));
}

/** The documents that a field holds as text, whatever encoding they declare. An empty field holds none. */
export function fieldPages(columns: readonly Column[], rows: readonly MarkedRow[], field: string): SourceDocument[] {
  const position = columnIndex(columns, field);
  return rows.flatMap((row, index) => {
    if (plainValue(row[position]) === null) return [];
    const content = { bytes: new TextEncoder().encode(String(row[position])), encoding: 'utf-8' };
    return { content, row, place: (cause) => message('at.heldIn', { field, row: index + 1, cause }) };
  });
}

/** The pages' rows as one list, so that a whole column settles a doubtful value. `pageOf` tells where a row came from. */
export async function extractPages(
  pages: readonly SourceDocument[],
  fieldCount: number,
  cut: Extractor,
  context: Pick<CellContext, 'yieldToEventLoop' | 'log'>
): Promise<RawColumns & { pageOf(index: number): SourceDocument }> {
  const parts: (RawColumns & { page: SourceDocument; first: number })[] = [];
  const partAt: typeof parts = [];
  for (const page of pages) {
    if (parts.length > 0) await context.yieldToEventLoop();
    try {
      for await (const batch of cut(page.content, context)) {
        if (batch.absence?.refusal) throw new LoadbookError(batch.absence.reason);
        const part = { ...batch, page, first: partAt.length };
        parts.push(part);
        for (let index = 0; index < part.count; index++) partAt.push(part);
      }
    } catch (error) {
      throw error instanceof LoadbookError ? new LoadbookError(page.place(error.reason)) : error;
    }
  }
  const joined = (field: number): Raw[] | undefined => {
    if (parts.length === 1) return parts[0].columns[field];
    if (!parts.some(({ columns }) => columns[field])) return undefined;
    return parts.flatMap(({ columns, count }) => columns[field] ?? new Array<Raw>(count).fill(''));
  };
  return {
    count: partAt.length,
    columns: Array.from({ length: fieldCount }, (_, field) => joined(field)),
    place: (index, cause) => partAt[index].page.place(partAt[index].place(index - partAt[index].first, cause)),
    pageOf: (index) => partAt[index].page,
    openPoint: parts.some(({ openPoint }) => openPoint),
    absence: parts[0]?.absence
  };
}
