import { fail } from '$lib/core/error';
import { headOf, readRange, type Bytes, type ReadContext } from '../bytes';
import type { Sheet } from '../sheet';
import { isBareCells, isZip } from '../signatures';
import { entryKey, zipEntries, type ZipEntry } from '../zip';
import { BOOLEANS, numberStyle } from './cell';
import { visitPart } from './part';
import { worksheetRows, type Book } from './rows';
import { readSharedStrings } from './strings';
import { readCells } from './workbook-cells';
import type { Attributes } from '../attributes';

/**
 * Reads a workbook's sheets. The libraries for this give an empty cell for `#N/A`, drop the zeros that a format
 * adds to a code, and fill the whole rectangle up to the farthest cell.
 */
export async function readWorkbook(bytes: Bytes, context: ReadContext): Promise<Sheet[]> {
  const head = headOf(bytes);
  if (isBareCells(head)) return readCells(await readRange(bytes));
  if (!isZip(head)) fail('xlsx.notWorkbook');
  const parts = new Map((await zipEntries(bytes)).map((entry) => [entryKey(entry.name), entry]));
  const partAt = (path: string | undefined): ZipEntry | undefined =>
    path === undefined ? undefined : parts.get(path.toLowerCase());

  /** The parts that a part refers to, each with its `path`. */
  async function linksOf(folder: string, name: string): Promise<Attributes[]> {
    const links: Attributes[] = [];
    await visitPart(partAt(`${folder}_rels/${name}.rels`), context, (element, link) => {
      if (element !== 'Relationship' || !URL.canParse(link.Target ?? '', 'zip:/')) return;
      links.push({ ...link, path: new URL(link.Target ?? '', `zip:/${folder}`).pathname.slice(1) });
    });
    return links;
  }

  const main = pathOf(await linksOf('', ''), 'officeDocument') ?? fail('xlsx.notWorkbook');
  if (!main.endsWith('.xml')) fail('workbook.unsupported');
  const folder = main.slice(0, main.lastIndexOf('/') + 1);
  const links = await linksOf(folder, main.slice(folder.length));
  const stylesPath = pathOf(links, 'styles');
  // Without its styles, a workbook's dates would be read as numbers.
  if (stylesPath !== undefined && !partAt(stylesPath)) fail('xlsx.damaged');
  const book: Book = {
    styles: await readStyles(partAt(stylesPath), context),
    strings: await readSharedStrings(partAt(pathOf(links, 'sharedStrings')), context),
    from1904: false,
    calculatesOnLoad: false
  };
  const sheets: Sheet[] = [];
  await visitPart(partAt(main), context, (element, attributes) => {
    if (element === 'workbookPr') book.from1904 = isOn(attributes.date1904);
    if (element === 'calcPr') book.calculatesOnLoad = isOn(attributes.fullCalcOnLoad);
    if (element !== 'sheets/sheet') return;
    const { name = '', state = 'visible' } = attributes;
    const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
    const part = partAt(links.find((link) => link.Id === id)?.path);
    sheets.push({ name, hidden: state !== 'visible', rows: worksheetRows(part, book) });
  });
  return sheets.length > 0 ? sheets : fail('xlsx.notWorkbook');
}

const isOn = (setting = ''): boolean => BOOLEANS.get(setting) === 'true';

function pathOf(links: readonly Attributes[], type: string): string | undefined {
  return links.find((link) => link.Type?.endsWith(`/${type}`))?.path;
}

async function readStyles(part: ZipEntry | undefined, context: ReadContext): Promise<Book['styles']> {
  const codes = new Map<string | undefined, string | undefined>();
  const styles: { format: string; indent: number }[] = [];
  await visitPart(part, context, (element, { numFmtId, formatCode, indent = 0 }) => {
    if (element === 'numFmts/numFmt') codes.set(numFmtId, formatCode);
    if (element === 'cellXfs/xf') styles.push({ format: numFmtId ?? '0', indent: 0 });
    if (element === 'cellXfs/xf/alignment') styles.at(-1)!.indent = Number(indent);
  });
  return styles.map(({ format, indent }) => ({ number: numberStyle(Number(format), codes.get(format)), indent }));
}
