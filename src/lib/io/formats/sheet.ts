import type { Message } from '$lib/messages/message';
import { splitZone } from '$lib/core/time/zone-text';
import { isNoValueMark } from '$lib/core/values/read-blank';
import { withoutUnit } from '$lib/core/values/read-unit';
import type { ReadContext } from './bytes';
import type { Content } from './content';

/** A value before it has a type: text, a number or an ISO date that its format marks as such, or why there is none. */
export type Raw =
  | string
  /** `code` is how a number looks under a format such as `000-000`. */
  | { kind: 'number'; text: string; code?: string }
  | { kind: 'date'; text: string }
  | { kind: 'flaw'; text: string; reason: Message };

/** A row of delimited text or of a worksheet that is not empty. Its cells are trimmed, and may have holes. */
export interface SheetRow {
  /** The line on which it starts, or its number in the worksheet. */
  line: number;
  cells: (Raw | undefined)[];
  /** By column, the cells of earlier rows that are merged down over this one. */
  merged?: ({ line: number; value: Raw } | undefined)[];
  /** How deep it lies in the worksheet's outline. */
  level?: number;
  /** How far its first cell is indented. */
  indent?: number;
  /** In delimited text: the file ends in it, with no line end. */
  isUnended?: boolean;
}

/** Delimited text, or one of a workbook's sheets. */
export interface Sheet {
  /** Absent where the format has only one. */
  name?: string;
  hidden?: boolean;
  /** Set for a table of a web page, where a long one may be split in several. */
  inPage?: true;
  /** Present for delimited text, all of whose rows must have as many values. */
  delimiter?: string;
  /** One pass over the rows that are not empty, in batches of any length. It may be left early, and begun again. */
  rows(context: ReadContext): AsyncIterable<SheetRow[]>;
}

/** What the cell knows of the sheet that it wants. */
export interface SheetHints {
  /** The headings that its fields name. */
  wanted: readonly string[];
  /** The line of the headings. */
  header?: number;
  delimiter?: string;
}

/** The reader of a format whose layout is `sheet`. */
export interface SheetReader {
  /** At least one. It reads no more of the content than it must to list them. */
  readSheets(content: Content, hints: SheetHints, context: ReadContext): Promise<Sheet[]>;
}

export function rawText(raw: Raw | undefined): string {
  return typeof raw === 'object' ? raw.text : (raw ?? '');
}

/** What a person sees in a cell. */
export function shownText(raw: Raw | undefined): string {
  return (typeof raw === 'object' && raw.kind === 'number' && raw.code) || rawText(raw);
}

const DATE =
  /^(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d\d(\d\d)?|\d\d?[- ]\p{L}{3,9}\.?[- ]\d\d(\d\d)?|\p{L}{3,9}\.? \d\d?, \d{4})(\s?г\.?|\sгода)?($|,?[T ]\d\d?:)/u;
const FIGURE = /^[-+−(]?[.,]?\d[\d\s.,'’]*(e[-+]?\d+)?[-)]?$/i;

/** Whether a text looks like a number with nothing beside it. */
export const isFigure = (text: string): boolean => FIGURE.test(text);

/** Whether a text is a number with a short word that is no currency, as `100 DR` and `1,5 млн руб.` are. */
export const isQuantity = (text: string): boolean =>
  /^([A-Z]{3} ?|\p{Sc} ?)?[-+−(]?\d[\d\s.,'’]*\p{L}\S{0,6}( \S{1,6})?$/u.test(text);

/** What a cell looks like before it has a type. A mark for no value or an error is nothing, as an empty cell is. */
export function apparentType(raw: Raw | undefined): 'figure' | 'date' | 'text' | undefined {
  if (!raw) return undefined;
  if (typeof raw === 'object') {
    if (raw.kind === 'number') return raw.code ? 'text' : 'figure';
    return raw.kind === 'date' ? 'date' : undefined;
  }
  if (DATE.test(raw)) return 'date';
  if (isFigure(raw)) return 'figure';
  const number = withoutUnit(raw);
  return isNoValueMark(number) ? undefined : isFigure(number) ? 'figure' : 'text';
}

/** A heading without what people vary: letter case, spaces or underscores between words, and a time zone. */
export function headingKey(heading: string): string {
  return splitZone(heading)
    .text.normalize('NFKC')
    .replace(/[\u200b-\u200d\ufeff]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** The index of the column that `#3` names. */
export function columnNumber(path: string): number | undefined {
  return /^#[1-9]\d{0,4}$/.test(path) ? Number(path.slice(1)) - 1 : undefined;
}
