import { pagesOf, type Content } from '$lib/io/formats/content';
import type { Raw } from '$lib/io/formats/sheet';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import { plainValue, type MarkedRow } from '$lib/core/values/unknown';
import { columnIndex, type Column } from '$lib/core/values/value';
import type { ExtractContext, Extractor, RawColumns } from './extractor';
import type { Field } from './options';
import { FILE_PATH, isOriginField, SHEET_PATH } from './origin-fields';

/** One document to read, and how to name it in a message. */
export interface SourceDocument {
  content: Content;
  place(cause: Message): Message;
  /** The row whose field held it. */
  row?: MarkedRow;
  /** The name of its file. */
  file?: string;
}

/** The pages of a reply, or the files of a file cell. Messages name one only where there are several. */
export function replyPages(content: Content, encoding: string | undefined): SourceDocument[] {
  const pages = pagesOf({ ...content, encoding: encoding ?? content.encoding });
  return pages.map((page, index) => {
    const file = content.files?.[index].name;
    const place = (cause: Message): Message =>
      file === undefined ? message('at.page', { page: index + 1, cause }) : message('at.file', { file, cause });
    return { content: page, file, place: pages.length > 1 ? place : (cause) => cause };
  });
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

/** A batch, with the row whose field held its page, or the name of its file where there are several. */
export type PageRows = RawColumns & Pick<SourceDocument, 'row' | 'file'>;

/**
 * The batches of all the pages, in order. Places and failures name their page. The extractor reads those of `fields` that
 * are in a page, and the names of its file and sheet are put in between.
 */
export async function* extractPages(
  pages: readonly SourceDocument[],
  extractor: Extractor,
  fields: readonly Field[],
  context: ExtractContext
): AsyncGenerator<PageRows> {
  const hasOrigins = fields.some(isOriginField);
  for (const [number, { content, place, row, file }] of pages.entries()) {
    if (number > 0) await context.yieldToEventLoop();
    const reading: ExtractContext =
      pages.length === 1
        ? context
        : {
            ...context,
            progress: (share) => context.progress?.((number + share) / pages.length),
            log: (level, entry) => context.log(level, place(entry))
          };
    if (number > 0) reading.progress?.(0);
    try {
      for await (const batch of extractor(content, reading)) {
        if (batch.absence?.refusal) throw new LoadbookError(batch.absence.reason);
        const columns = hasOrigins && batch.count > 0 ? withOrigins(batch, fields, file) : batch.columns;
        yield {
          row,
          file: pages.length > 1 ? file : undefined,
          ...batch,
          columns,
          place: (index, cause) => place(batch.place(index, cause))
        };
      }
    } catch (error) {
      throw error instanceof LoadbookError ? new LoadbookError(place(error.reason)) : error;
    }
  }
}

function withOrigins(batch: RawColumns, fields: readonly Field[], file: string | undefined): RawColumns['columns'] {
  const repeated = (name: string): Raw[] => new Array<Raw>(batch.count).fill(name);
  let next = 0;
  return fields.map(({ path }) => {
    if (path === FILE_PATH) return repeated(file ?? fail('extract.noFileName'));
    return path === SHEET_PATH ? repeated(batch.sheet ?? fail('extract.noSheetName')) : batch.columns[next++];
  });
}
