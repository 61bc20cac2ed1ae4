import type { ReadContext } from '$lib/io/formats/bytes';
import type { Content } from '$lib/io/formats/content';
import type { Raw } from '$lib/io/formats/sheet';
import type { Message } from '$lib/messages/message';
import type { CellContext } from '../cell';

/** Some consecutive rows of one page, before any value has a type. */
export interface RawColumns {
  count: number;
  /** For each field, its value in each row; undefined for a field that none of these rows has. */
  columns: (Raw[] | undefined)[];
  /** Says where the row at this index among these is in its source. */
  place(index: number, cause: Message): Message;
  /** The name of the workbook's sheet that they are on. */
  sheet?: string;
  /** In a bank statement: for each row that is a document, what tells it from any other. */
  identities?: (string | undefined)[];
  /** Whether a point may stand between thousands in this source. */
  openPoint?: boolean;
  /** They were set aside from a larger source, and do not show what its columns are like. */
  isExcerpt?: boolean;
  /** In the one batch of a page with no rows: why, and whether the source is nothing but a message. */
  absence?: { reason: Message; refusal: boolean };
  /** In the last batch of an extractor that has stopped at the row limit. */
  unfinished?: boolean;
}

export interface ExtractContext extends ReadContext, Pick<CellContext, 'log'> {
  /** A preview wants only so many rows, and stops once it has more. Nothing beyond them need be looked at. */
  rowLimit?: number;
}

/**
 * Reads a page as batches of a few thousand rows at most. It may throw after the last of them, and then none counts.
 * The caller may stop early, as a preview does, and may call it again for a second pass.
 */
export type Extractor = (page: Content, context: ExtractContext) => AsyncIterable<RawColumns>;
