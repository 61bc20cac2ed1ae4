import { fail } from '$lib/core/error';
import { headOf, type ReadContext } from '../bytes';
import { decode, loaded, type Content } from '../content';
import type { Sheet } from '../sheet';
import { isBiff } from '../signatures';
import { numberStyle } from '../xlsx/cell';
import { orDamagedFile } from '../zip';
import { workbookStream } from './container';
import { RECORD, RecordReader } from './records';
import { xlsRows, type XlsBook } from './rows';

const EXCEL_97 = 0x600;
const WORKSHEET = 0x10;
const RECORDS_BETWEEN_PAUSES = 10_000;
/** The code pages whose labels are not `windows-N`. */
const CODE_PAGES: Partial<Record<number, string>> = {
  367: 'ascii',
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  10000: 'macintosh',
  10007: 'x-mac-cyrillic',
  32768: 'macintosh',
  32769: 'windows-1252',
  65001: 'utf-8'
};
const CYRILLIC_FONT = 204;

/** Reads a workbook of Excel 97 or Excel 95. Its records point at each other, so it is held whole. */
export async function readXls(content: Content, context: ReadContext): Promise<Sheet[]> {
  const { bytes } = await loaded(content);
  const stream = isBiff(headOf(bytes)) ? bytes : orDamagedFile(() => workbookStream(bytes));
  const records = new RecordReader(stream);
  if (records.next(0) !== RECORD.BOF) fail('workbook.unsupported');
  const isUnicode = records.short() === EXCEL_97;
  const isOneSheet = records.short() === WORKSHEET;

  // Excel 95 keeps its text in a code page. A reply's usual label of UTF-8 says nothing about that.
  const stated = /^utf-?8$/i.test(content.encoding ?? 'utf-8') ? undefined : content.encoding;
  let codePage: string | undefined;
  let fontPage: string | undefined;
  const book: XlsBook = {
    stream,
    strings: [],
    styles: [],
    from1904: false,
    wasCalculated: false,
    text: (from, length) =>
      isUnicode ? from.unicode(length) : decode(from.slice(length), stated ?? fontPage ?? codePage, { whole: true })
  };
  // Many scripts write one sheet's records with no workbook around them.
  if (isOneSheet) return [{ name: 'Sheet1', rows: xlsRows(book, 0) }];

  const formats = new Map<number, string>();
  const styles: { format: number; indent: number }[] = [];
  const sheets: Sheet[] = [];
  while (records.next() !== RECORD.EOF)
    switch (records.type) {
      case RECORD.FilePass:
        return fail('workbook.encrypted');
      case RECORD.CodePage: {
        const number = records.short();
        codePage = CODE_PAGES[number] ?? `windows-${number}`;
        break;
      }
      case RECORD.Font:
        // 1C 7.7 names no code page, or the Western one, and Excel goes by the fonts.
        if (records.left > 12 && records.slice(13)[12] === CYRILLIC_FONT && /^$|1252/.test(codePage ?? ''))
          fontPage = 'windows-1251';
        break;
      case RECORD.Date1904:
        book.from1904 = records.short() === 1;
        break;
      case RECORD.RecalcId:
        book.wasCalculated = true;
        break;
      case RECORD.Format:
        formats.set(records.short(), book.text(records, isUnicode ? records.short() : records.byte()));
        break;
      case RECORD.XF: {
        const style = records.slice(9);
        styles.push({ format: style[2] | (style[3] << 8), indent: isUnicode ? style[8] & 0xf : 0 });
        break;
      }
      case RECORD.BoundSheet: {
        const [offset, state, kind] = [records.long(), records.byte(), records.byte()];
        const name = book.text(records, records.byte());
        // The other kinds are charts and macros.
        if (kind === 0) sheets.push({ name, hidden: (state & 3) > 0, rows: xlsRows(book, offset) });
        break;
      }
      case RECORD.SST:
        book.strings = await sharedStrings(records, context);
    }
  book.styles = styles.map(({ format, indent }) => ({ number: numberStyle(format, formats.get(format)), indent }));
  return sheets;
}

/** Writers miscount the strings, so they are read for as long as there are any. */
async function sharedStrings(records: RecordReader, context: ReadContext): Promise<string[]> {
  const strings: string[] = [];
  records.skip(8);
  while (records.hasMore)
    if (strings.push(records.unicode(records.short()).trim()) % RECORDS_BETWEEN_PAUSES === 0)
      await context.yieldToEventLoop();
  return strings;
}
