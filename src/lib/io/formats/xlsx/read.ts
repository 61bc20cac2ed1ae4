import { fail } from '$lib/core/error';
import { decode } from '../content';
import { compilePath, elementsOf, localName, type PathNode } from '../path';
import type { Raw, SheetRow } from '../sheet';
import { readCells } from './workbook-cells';
import { errorCell, NOT_CALCULATED, numberCell, numberStyle, type NumberStyle } from './cell';
import { columnOfAddress, merger } from './merges';
import { readXml } from '../xml/read';
import { isBareCells, isOldExcel, isZip, openZip } from '../zip';

/** A big part is parsed this many characters at a time, so that its tree is never in memory at once. */
const BATCH_LENGTH = 100_000;

const BOOLEANS = new Map(Object.entries({ 1: 'true', true: 'true', 0: 'false', false: 'false' }));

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
  if (isBareCells(bytes)) return readCells(bytes);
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
  // Without its styles, a workbook's dates would be read as numbers.
  if (stylesPart !== undefined && !file(stylesPart)) fail('xlsx.damaged');
  const codes = new Map(
    find(stylesPart, '/*/numFmts/numFmt').map(({ attributes = {} }) => [attributes.numFmtId, attributes.formatCode])
  );
  const textOf = (part: string | undefined): string | undefined => {
    const data = part === undefined ? undefined : file(part);
    return data && decode(data);
  };
  const isOn = (path: string): boolean => find(main, path).some(({ text = '' }) => BOOLEANS.get(text) === 'true');
  const book: Book = {
    strings: Array.from(elements(textOf(stringsPart) ?? '', 'si'), richText),
    styles: find(stylesPart, '/*/cellXfs/xf').map((style) => {
      const { numFmtId = '0' } = style.attributes ?? {};
      const indent = Number(childrenNamed(style, 'alignment')[0]?.attributes?.indent ?? 0);
      return { number: numberStyle(Number(numFmtId), codes.get(numFmtId)), indent };
    }),
    from1904: isOn('/*/workbookPr/@date1904'),
    calculatesOnLoad: isOn('/*/calcPr/@fullCalcOnLoad')
  };
  const sheets = find(main, '/*/sheets/sheet').map(({ attributes = {} }): Worksheet => {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
    const part = links.find((link) => link.Id === id)?.part ?? '';
    const hidden = (attributes.state ?? 'visible') !== 'visible';
    return { name: attributes.name ?? '', hidden, rows: () => rowsOf(textOf(part) ?? fail('xlsx.damaged'), book) };
  });
  return sheets.length > 0 ? sheets : fail('xlsx.notWorkbook');
}

interface Book {
  strings: string[];
  styles: { number: NumberStyle; indent: number }[];
  from1904: boolean;
  /** Whether its writer left the formulas for Excel to work out. */
  calculatesOnLoad: boolean;
}

function* rowsOf(sheet: string, book: Book): Generator<SheetRow> {
  const calculated = book.calculatesOnLoad ? calculatedColumns(sheet) : undefined;
  const merge = merger(sheet);
  let line = 0;
  for (const element of elements(sheet, 'row')) {
    const { r = line + 1, outlineLevel } = element.attributes ?? {};
    const row: SheetRow = { line: (line = Number(r)), cells: [] };
    if (outlineLevel) row.level = Number(outlineLevel);
    eachCell(element, (cell, column) => {
      const value = calculated?.has(column) === false && hasFormula(cell) ? NOT_CALCULATED : valueOf(cell, book);
      if (!value) return;
      const indent = row.cells.length === 0 && book.styles[Number(cell.attributes?.s ?? 0)]?.indent;
      if (indent) row.indent = indent;
      row.cells[column] = value;
    });
    merge(row);
    if (row.cells.some(Boolean)) yield row;
  }
}

function eachCell(row: PathNode, visit: (cell: PathNode, column: number) => void): void {
  let column = -1;
  for (const cell of childrenNamed(row, 'c'))
    visit(cell, (column = columnOfAddress(cell.attributes?.r ?? '') ?? column + 1));
}

/** A writer that cannot calculate saves 0 or nothing as each result. These are the columns that have any other. */
function calculatedColumns(sheet: string): Set<number> {
  const columns = new Set<number>();
  if (!/[<:]f[\s>/]/.test(sheet)) return columns;
  for (const row of elements(sheet, 'row'))
    eachCell(row, (cell, column) => {
      if (hasFormula(cell) && !/^0?$/.test(savedText(cell) ?? '')) columns.add(column);
    });
  return columns;
}

const hasFormula = (cell: PathNode): boolean => childrenNamed(cell, 'f').length > 0;

/** A cell's value as the file spells it, if it has one. */
function savedText(cell: PathNode): string | undefined {
  const value = childrenNamed(cell, 'v')[0];
  return value && (value.text?.trim() ?? '');
}

function valueOf(cell: PathNode, { strings, styles, from1904 }: Book): Raw {
  const { t: type = 'n', s: style = '0' } = cell.attributes ?? {};
  const inline = type === 'inlineStr' && childrenNamed(cell, 'is')[0];
  if (inline) return richText(inline);
  const text = savedText(cell);
  // Only a formula that gives text can have an empty result.
  if (text !== undefined && (type === 'str' || type === 'inlineStr')) return unescaped(text);
  if (!text) return hasFormula(cell) ? NOT_CALCULATED : '';
  if (type === 's') return strings[Number(text)] ?? fail('xlsx.damaged');
  if (type === 'b') return BOOLEANS.get(text.toLowerCase()) ?? errorCell(text);
  if (type === 'd') return { kind: 'date', text: text.replace(/(T00:00:00(\.0+)?)?Z?$/, '') };
  return type === 'e' ? errorCell(text) : numberCell(text, styles[Number(style)]?.number, from1904);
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
function* elements(text: string, name: 'row' | 'si'): Generator<PathNode> {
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
