import { decode, type Content } from '$lib/formats/content';
import { isTotal, rawText, type Raw, type SheetRow } from '$lib/formats/sheet';
import type { Worksheet } from '$lib/formats/xlsx';
import { excerpt, message, type Message, type Wording } from '$lib/messages/message';
import { LoadbookError } from '$lib/model/error';
import { rowText } from './cut-sheet';
import { firstRows } from './open-sheet';
import type { Field } from './options';
import { rawReader } from './raw-values';
import { datePatterns, tryReading } from './suggest';

const ENCODINGS = ['utf-8', 'windows-1251', 'windows-1252', 'windows-1250', 'ibm866', 'utf-16le'];
const GLIMPSE_BYTES = 100_000;

/** Something that can be read in several ways: the key that settles it, and what each of its values would give. */
export interface Choice {
  key: 'decimalMark' | 'pattern' | 'encoding' | 'sheet' | 'totals';
  question: Message;
  options: { value: string; preview: Wording; label?: Message }[];
}

/** The readings of the field's first unreadable value, where an option would mend it. */
export function fieldChoice(
  field: Field,
  column: readonly Raw[],
  openPoint: boolean,
  timeZone: string
): Choice | undefined {
  let text = '';
  try {
    const read = rawReader({ ...field, openPoint }, timeZone, column);
    for (const raw of column) {
      text = rawText(raw);
      read(raw);
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof LoadbookError)) throw error;
  }
  const [key, values] = field.type.startsWith('date')
    ? (['pattern', datePatterns(text)] as const)
    : (['decimalMark', ['.', ',']] as const);
  const options = values.flatMap((value) => {
    const read = tryReading({ type: field.type, [key]: value }, text, timeZone);
    const label =
      key === 'pattern' ? undefined : message(text.includes(value) ? 'choice.fraction' : 'choice.thousands');
    return read === undefined ? [] : { value, preview: String(read), label };
  });
  const question = message('choice.value', { field: field.name, value: excerpt(text) });
  return options.length > 0 ? { key, question, options } : undefined;
}

/** The first letters beyond ASCII in each encoding that the bytes fit, for a person to tell the right one. */
export function encodingChoice({ bytes }: Content): Choice {
  const start = bytes.subarray(0, GLIMPSE_BYTES);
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

export function sheetChoice(sheets: readonly Worksheet[]): Choice {
  const options = sheets
    .filter(({ hidden }) => !hidden)
    .map((sheet) => ({
      value: sheet.name,
      preview: excerpt(firstRows(sheet).slice(0, 2).map(rowText).join(' / '), 50)
    }));
  return { key: 'sheet', question: message('choice.sheet'), options };
}

export function totalsChoice(total: SheetRow, rows: readonly SheetRow[]): Choice {
  const options = [
    {
      value: 'skip',
      label: message('extractForm.skip'),
      preview: message('log.rows', { count: rows.length - rows.filter(isTotal).length })
    },
    { value: 'keep', label: message('extractForm.keepTotals'), preview: message('log.rows', { count: rows.length }) }
  ];
  return { key: 'totals', question: message('choice.totals', { text: rowText(total) }), options };
}
