import { message } from '$lib/messages/message';
import { fail } from '$lib/model/error';
import { decode } from './content';
import { compilePath, elementsOf, localName, type PathNode } from './path';
import type { Raw, SheetRow } from './sheet';
import { errorCell, numberCell, numberStyle, type NumberStyle } from './xlsx-cell';
import { readXml } from './xml';
import { isOldExcel, isZip, openZip } from './zip';

/** A big part is parsed this many characters at a time, so that its tree is never in memory at once. */
const BATCH_LENGTH = 100_000;

export interface Worksheet {
  name: string;
  hidden: boolean;
  /** The rows that are not empty, read as they are asked for. */
  rows(): Generator<SheetRow>;
}

/**
 * Reads a workbook's sheets. The libraries for this give an empty cell for `#N/A`, drop the zeros that a format
 * adds to a code, and fill the whole rectangle up to the farthest cell.
 */
export function readWorkbook(bytes: Uint8Array): Worksheet[] {
  if (!isZip(bytes)) fail(isOldExcel(bytes) ? 'xlsx.old' : 'xlsx.notWorkbook');
  const file = openZip(bytes);
  const find = (part: string | undefined, path: string): PathNode[] => {
    const data = part === undefined ? undefined : file(part);
    const top = data && readXml({ bytes: data });
    return top ? compilePath(path).select(top, top) : [];
  };
  const related = (folder: string, name: string): Record<string, string>[] =>
    find(`${folder}_rels/${name}.rels`, '//Relationship').map(({ attributes = {} }) => ({
      ...attributes,
      part: new URL(attributes.Target ?? '', `zip:/${folder}`).pathname.slice(1)
    }));
  const partOf = (links: Record<string, string>[], type: string): string | undefined =>
    links.find((link) => link.Type?.endsWith(`/${type}`))?.part;

  const main = partOf(related('', ''), 'officeDocument') ?? fail('xlsx.notWorkbook');
  if (!main.endsWith('.xml')) fail('xlsx.old');
  const folder = main.slice(0, main.lastIndexOf('/') + 1);
  const links = related(folder, main.slice(folder.length));
  const [stylesPart, stringsPart] = [partOf(links, 'styles'), partOf(links, 'sharedStrings')];
  const codes = new Map(
    find(stylesPart, '/*/numFmts/numFmt').map(({ attributes = {} }) => [attributes.numFmtId, attributes.formatCode])
  );
  const book: Book = {
    strings: Array.from(elements(stringsPart === undefined ? undefined : file(stringsPart), 'si'), richText),
    styles: find(stylesPart, '/*/cellXfs/xf').map(({ attributes: { numFmtId = '0' } = {} }) =>
      numberStyle(Number(numFmtId), codes.get(numFmtId))
    ),
    from1904: find(main, '/*/workbookPr/@date1904').some(({ text }) => text === '1' || text === 'true')
  };
  const sheets = find(main, '/*/sheets/sheet').map(({ attributes = {} }): Worksheet => {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
    const part = links.find((link) => link.Id === id)?.part ?? '';
    const hidden = (attributes.state ?? 'visible') !== 'visible';
    return { name: attributes.name ?? '', hidden, rows: () => rowsOf(file(part) ?? fail('xlsx.damaged'), book) };
  });
  return sheets.length > 0 ? sheets : fail('xlsx.notWorkbook');
}

interface Book {
  strings: string[];
  styles: NumberStyle[];
  from1904: boolean;
}

function* rowsOf(part: Uint8Array, book: Book): Generator<SheetRow> {
  let line = 0;
  for (const row of elements(part, 'row')) {
    line = Number(row.attributes?.r ?? line + 1);
    const cells: SheetRow['cells'] = [];
    let column = -1;
    for (const cell of childrenNamed(row, 'c')) {
      const letters = /^[A-Z]{1,3}/.exec(cell.attributes?.r ?? '')?.[0];
      column = letters ? [...letters].reduce((sum, each) => sum * 26 + each.charCodeAt(0) - 64, 0) - 1 : column + 1;
      const value = valueOf(cell, book);
      if (value) cells[column] = value;
    }
    if (cells.length > 0) yield { line, cells };
  }
}

function valueOf(cell: PathNode, { strings, styles, from1904 }: Book): Raw {
  const { t: type = 'n', s: style = '0' } = cell.attributes ?? {};
  if (type === 'inlineStr') return childrenNamed(cell, 'is').map(richText).join('');
  const text = childrenNamed(cell, 'v')[0]?.text?.trim() ?? '';
  if (type === 'str') return unescaped(text);
  if (text === '')
    return childrenNamed(cell, 'f').length > 0
      ? { kind: 'flaw', text: '=', reason: message('xlsx.notCalculated') }
      : '';
  if (type === 's') return strings[Number(text)] ?? fail('xlsx.damaged');
  if (type === 'b') return String(text === '1');
  if (type === 'd') return { kind: 'date', text: text.replace(/(T00:00:00(\.0+)?)?Z?$/, '') };
  return type === 'e' ? errorCell(text) : numberCell(text, styles[Number(style)], from1904);
}

/** Plain text, or the runs of formatted text, without their phonetic guides. */
function richText(node: PathNode): string {
  const pieces = [node, ...childrenNamed(node, 'r')].flatMap((each) => childrenNamed(each, 't'));
  return unescaped(pieces.map(({ text }) => text).join(''));
}

function unescaped(text: string): string {
  const plain = text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return plain.replace(/\r\n?/g, '\n').trim();
}

function childrenNamed(node: PathNode, name: string): PathNode[] {
  return elementsOf(node).filter((child) => localName(child.name!) === name);
}

/** The elements of a part's one long list. */
function* elements(part: Uint8Array | undefined, name: 'row' | 'si'): Generator<PathNode> {
  const text = part ? decode(part) : '';
  const first = new RegExp(`<((?:[\\w.-]{1,50}:)?)${name}[\\s>/]`).exec(text);
  if (!first) return;
  const close = `</${first[1]}${name}>`;
  const last = text.lastIndexOf(`</${first[1]}${name === 'row' ? 'sheetData' : 'sst'}>`);
  if (last < 0) fail('xlsx.damaged');
  for (let start = first.index, end; start < last; start = end) {
    const next = text.indexOf(close, start + BATCH_LENGTH);
    end = next < 0 ? last : next + close.length;
    const bytes = new TextEncoder().encode(`<list>${text.slice(start, end)}</list>`);
    yield* childrenNamed(readXml({ bytes }).root!, name);
  }
}
