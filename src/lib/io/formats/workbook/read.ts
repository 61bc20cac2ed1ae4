import { fail } from '$lib/core/error';
import { headOf, StreamedBytes, type ReadContext } from '../bytes';
import { loaded, previewText, type Content } from '../content';
import { isPage } from '../html/page';
import type { Sheet, SheetHints } from '../sheet';
import { isBiff, isOldExcel, isZip, xmlWorkbookKind } from '../signatures';
import { entryKey, zipEntries } from '../zip';
import { openedOnce } from './opened';

/** Reads what people call an Excel file. Its content tells which kind it is, since its name often does not. */
export async function readSheets(content: Content, hints: SheetHints, context: ReadContext): Promise<Sheet[]> {
  const start = previewText(content.bytes, 4000, content.encoding);
  if (isPage(start)) return (await import('../html/read')).readSheets(content, hints, context);
  const sheets = await openedOnce(content, () => open(content, start, context));
  return sheets.length > 0 ? sheets : fail('xlsx.notWorkbook');
}

async function open(content: Content, start: string, context: ReadContext): Promise<Sheet[]> {
  const head = headOf(content.bytes);
  // A zip is read out of order, which one inside another archive cannot be.
  const { bytes } = isZip(head) && content.bytes instanceof StreamedBytes ? await loaded(content) : content;
  if (isOldExcel(head) || isBiff(head)) return (await import('../xls/read')).readXls(content, context);
  if (isZip(head)) {
    const parts = new Map((await zipEntries(bytes)).map((entry) => [entryKey(entry.name), entry]));
    if (parts.has('content.xml')) return (await import('../ods/read')).readOds(parts, context);
  }
  const kind = xmlWorkbookKind(start);
  if (kind === 'excel') return (await import('../xml2003/read')).readXml2003(content, context);
  if (kind === 'openDocument') return (await import('../ods/read')).readFlatOds(content, context);
  return (await import('../xlsx/read')).readWorkbook(bytes, context);
}
