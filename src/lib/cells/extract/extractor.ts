import type { Content } from '$lib/io/formats/content';
import type { Raw } from '$lib/io/formats/sheet';
import type { Message } from '$lib/messages/message';
import type { CellContext } from '../cell';

/** What is cut out of one page, before any value has a type. */
export interface RawColumns {
  count: number;
  /** For each field, its value in each row; undefined for a field that no row has. */
  columns: (Raw[] | undefined)[];
  /** Says where a row is in its source. */
  place(index: number, cause: Message): Message;
  /** Whether a point may stand between thousands in this source. */
  openPoint?: boolean;
  /** Why there are no rows, and whether the source is nothing but a message. */
  absence?: { reason: Message; refusal: boolean };
}

export type Extractor = (page: Content, context: Pick<CellContext, 'yieldToEventLoop' | 'log'>) => Promise<RawColumns>;
