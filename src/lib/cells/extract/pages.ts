import { pagesOf, type Content } from '$lib/io/formats/content';
import { message, type Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { plainValue, type MarkedRow } from '$lib/core/values/unknown';
import { columnIndex, type Column } from '$lib/core/values/value';
import type { ExtractContext, Extractor, RawColumns } from './extractor';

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

/** A batch, with the row whose field held its page. */
export type PageRows = RawColumns & Pick<SourceDocument, 'row'>;

/** The batches of all the pages, in order. Places and failures name their page. */
export async function* extractPages(
  pages: Iterable<SourceDocument>,
  extractor: Extractor,
  context: ExtractContext
): AsyncGenerator<PageRows> {
  let isFirst = true;
  for (const { content, place, row } of pages) {
    if (!isFirst) await context.yieldToEventLoop();
    isFirst = false;
    try {
      for await (const batch of extractor(content, context)) {
        if (batch.absence?.refusal) throw new LoadbookError(batch.absence.reason);
        yield { ...batch, row, place: (index, cause) => place(batch.place(index, cause)) };
      }
    } catch (error) {
      throw error instanceof LoadbookError ? new LoadbookError(place(error.reason)) : error;
    }
  }
}
