import { headOf, type ReadContext } from '$lib/io/formats/bytes';
import { decode, type Content } from '$lib/io/formats/content';
import { rawText, type Raw, type Sheet, type SheetRow } from '$lib/io/formats/sheet';
import { excerpt, message, type Message, type Wording } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { splitZone, timeText } from '$lib/core/time/zone-text';
import { rowText } from '../sheet/extractor';
import { groupPaths } from '../sheet/groups';
import { firstRows } from '../sheet/open-sheet';
import type { Field } from '../options';
import { rawReader } from '../raw-values';
import type { SheetProfile } from './sheet-profile';
import { datePatterns, tryReading } from './suggest';

/** A value that a field's option would mend is looked for in this many rows at most. */
export const SEARCHED_ROWS = 200_000;
const ENCODINGS = ['utf-8', 'windows-1251', 'windows-1252', 'windows-1250', 'ibm866', 'utf-16le'];
const GLIMPSE_BYTES = 100_000;

/** Something that can be read in several ways: the key that settles it, and what each of its values would give. */
export interface ReadingChoice {
  key: 'decimalMark' | 'pattern' | 'merged' | 'encoding' | 'sheet' | 'header' | 'totals';
  question: Message;
  options: ChoiceOption[];
}

export interface ChoiceOption {
  value: string | number;
  preview: Wording;
  label?: Message;
  /** The paths of the columns that this answer also takes. */
  takes?: string[];
}

/** The readings of the field's first unreadable value, where an option would mend it. */
export function fieldChoice(
  field: Field,
  column: readonly Raw[],
  openPoint: boolean,
  timeZone: string
): ReadingChoice | undefined {
  let text = '';
  try {
    const texts = column.filter((raw) => typeof raw === 'string');
    const read = rawReader({ ...field, openPoint }, timeZone, texts);
    for (const raw of column) {
      if (typeof raw === 'object' && raw.kind === 'flaw') return undefined;
      text = rawText(raw);
      read(raw);
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof LoadbookError)) throw error;
  }
  const [key, values] = field.type.startsWith('date')
    ? (['pattern', datePatterns(splitZone(text).text)] as const)
    : (['decimalMark', ['.', ',']] as const);
  const preview = (read: string): string => (field.type === 'datetime' ? timeText(read, timeZone) : read);
  const options = values.flatMap((value) => {
    const read = tryReading({ type: field.type, [key]: value }, text, timeZone);
    const label =
      key === 'pattern' ? undefined : message(text.includes(value) ? 'choice.fraction' : 'choice.thousands');
    return read === undefined ? [] : { value, preview: preview(String(read)), label };
  });
  const question = message('choice.value', { field: field.name, value: excerpt(text) });
  return options.length > 0 ? { key, question, options } : undefined;
}

export function mergeChoice({ name }: Field): ReadingChoice {
  const options = (['repeat', 'once'] as const).map((value) => ({
    value,
    label: message(`choice.${value}Label`),
    preview: message(`choice.${value}`)
  }));
  return { key: 'merged', question: message('choice.merged', { field: name }), options };
}

/** The first letters beyond ASCII in each encoding that the bytes fit, for a person to tell the right one. */
export function encodingChoice({ bytes }: Content): ReadingChoice {
  const start = headOf(bytes).subarray(0, GLIMPSE_BYTES);
  const options = ENCODINGS.flatMap((value) => {
    try {
      const text = decode(start, value);
      const at = Math.max(0, text.search(/[^\0-\x7f]/));
      const fits = !text.includes('\0') && start.includes(0) === value.startsWith('utf-16');
      return fits ? { value, preview: excerpt(text.slice(at), 36) } : [];
    } catch {
      return [];
    }
  });
  return { key: 'encoding', question: message('choice.encoding'), options };
}

export async function sheetChoice(sheets: readonly Sheet[], context: ReadContext): Promise<ReadingChoice> {
  const options: ChoiceOption[] = [];
  for (const sheet of sheets.filter(({ hidden }) => !hidden)) {
    const { rows } = await firstRows(sheet, context);
    options.push({ value: sheet.name ?? '', preview: excerpt(rows.slice(0, 2).map(rowText).join(' / '), 50) });
  }
  return { key: 'sheet', question: message('choice.sheet'), options };
}

export function headerChoice(doubtful: readonly SheetRow[]): ReadingChoice {
  const options = doubtful.map((row) => ({
    value: row.line,
    preview: rowText(row),
    label: message('choice.headerLine', { line: String(row.line) })
  }));
  const none = { value: 0, preview: message('choice.noHeader'), label: message('choice.allData') };
  return { key: 'header', question: message('choice.header'), options: [...options, none] };
}

/** For a sheet that has totals among its rows. */
export function totalsChoice({ count, totals, groups, firstTotals, firstHead: head }: SheetProfile): ReadingChoice {
  const fewer = message('log.rows', { count: count - totals.size });
  const keep = {
    value: 'keep',
    label: message('extractForm.keepTotals'),
    preview: message('log.rows', { count })
  };
  const skip = head
    ? { label: message('choice.innermost'), takes: groupPaths(groups!.depth) }
    : { label: message('extractForm.skip') };
  const question = message(head ? 'choice.groups' : 'choice.totals', { text: rowText(head ?? firstTotals[0]) });
  return { key: 'totals', question, options: [{ value: 'skip', preview: fewer, ...skip }, keep] };
}
