import { excerpt, message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { headOf, type ReadContext } from '../bytes';
import { IncompleteError, MAX_DEPTH, previewText, textChunks, type Content } from '../content';
import type { Sheet, SheetHints } from '../sheet';
import { isWorkbook } from '../signatures';
import { CellAllowance } from '../workbook/grid';
import { openedOnce } from '../workbook/opened';
import { scannedSheets, type RowListener } from '../workbook/scan';
import { encodingOf } from '../xml/encoding';
import { HtmlTable } from './table';
import { tagReader, type TagListener } from './tags';

/** A page's `<meta>` is looked for in this many bytes. */
const META_BYTES = 16 * 1024;
const QUOTED_LENGTH = 300;
/** What these hold is not shown. */
const UNSEEN = /^(script|style|template|iframe|noframes|noembed)$/;

/** Each table of a page is a sheet, named by its id, else its caption, else its number. Nothing is run or fetched. */
export function readSheets(content: Content, _: SheetHints, context: ReadContext): Promise<Sheet[]> {
  if (isWorkbook(headOf(content.bytes))) fail('csv.workbook');
  const page = { bytes: content.bytes, encoding: encodingOf(content) ?? declaredEncoding(content) };
  async function* scan(listener: RowListener, context: ReadContext): AsyncGenerator<void> {
    const tables = tableFinder(listener);
    const reader = tagReader(tables);
    for await (const text of textChunks(page, context)) yield reader.write(text);
    reader.end();
    tables.finish();
  }
  return openedOnce(content, async () => withOwnNames(await scannedSheets(scan, context)));
}

/** As in browsers, a page that can be read as far as its `<meta>` is not in UTF-16, whatever that says. */
function declaredEncoding({ bytes }: Content): string | undefined {
  const start = previewText(bytes, META_BYTES).replace(/<!--[^]*?(-->|$)/g, '');
  const label = /<meta\s[^<>]*?charset\s*=\s*["']?\s*([\w-]+)/i.exec(start)?.[1];
  return /^(utf-16|unicode)/i.test(label ?? '') ? undefined : label;
}

function withOwnNames(sheets: readonly Sheet[]): Sheet[] {
  const taken = new Set<string>();
  return sheets.map((sheet, index) => {
    let name = sheet.name || `table ${index + 1}`;
    while (taken.has(name)) name += ` (${index + 1})`;
    taken.add(name);
    return { ...sheet, name, inPage: true };
  });
}

/** Hands each tag to the innermost table that is open. `finish` fails for a page that is cut off, or has no table. */
function tableFinder(listener: RowListener): TagListener & { finish(): void } {
  const allowance = new CellAllowance();
  const open: HtmlTable[] = [];
  const unseen = { name: '', depth: 0 };
  let [count, words] = [0, ''];
  let [hasBody, closesTags, hasEnded, endsWithTable] = [false, false, false, false];
  const endTable = (): void => open.pop()!.finish(open.at(-1));

  return {
    start(name, attributes) {
      endsWithTable = false;
      if (unseen.depth > 0) unseen.depth += Number(name === unseen.name);
      else if (UNSEEN.test(name)) Object.assign(unseen, { name, depth: 1 });
      else if (name === 'table') {
        if (open.at(-1)?.inCell === false) endTable();
        if (open.length === MAX_DEPTH) fail('html.tooDeep', { limit: MAX_DEPTH });
        hasEnded = false;
        open.push(new HtmlTable({ index: count++, name: attributes.id ?? '', hidden: false }, allowance, listener));
      } else if (name === 'html' || name === 'body') [hasBody, hasEnded] = [true, false];
      else {
        if (name === 'tr' || name === 'td') hasEnded = false;
        open.at(-1)?.start(name, attributes);
      }
      if (words.length < QUOTED_LENGTH && !words.endsWith(' ')) words += ' ';
    },
    end(name) {
      endsWithTable = name === 'table';
      closesTags ||= name === 'td' || name === 'tr' || name === 'head';
      if (unseen.depth > 0) unseen.depth -= Number(name === unseen.name);
      else if (name === 'html' || name === 'body') hasEnded = true;
      else if (name === 'table' && open.length > 0) endTable();
      else open.at(-1)?.end(name);
    },
    text(text) {
      if (unseen.depth > 0) return;
      if (endsWithTable && text.trim()) endsWithTable = false;
      if (words.length < QUOTED_LENGTH) words += text.replace(/\s+/g, ' ');
      open.at(-1)?.text(text);
    },
    finish() {
      const text = excerpt(words, 200);
      if (count === 0) throw new IncompleteError(text ? message('html.noTable', { text }) : message('html.blank'));
      // HTML lets a page leave out its last end tags, but one that writes the other optional ones writes those too.
      const lacksEnd = open.length > 0 || (hasBody && closesTags && !endsWithTable);
      if (!hasEnded && lacksEnd) throw new IncompleteError(message('html.cutOff'));
      while (open.length > 0) endTable();
    }
  };
}
