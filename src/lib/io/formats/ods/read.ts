import { fail } from '$lib/core/error';
import type { ReadContext } from '../bytes';
import { textChunks, type Content } from '../content';
import type { Sheet } from '../sheet';
import { scannedSheets } from '../workbook/scan';
import { parsePieces } from '../workbook/xml-sheets';
import { partText, visitPart } from '../xlsx/part';
import { encodingOf } from '../xml/encoding';
import type { ZipEntry } from '../zip';
import { contentHandler } from './content';

/** Reads an OpenDocument spreadsheet, given the files of its archive by their names in lower case. */
export async function readOds(parts: ReadonlyMap<string, ZipEntry>, context: ReadContext): Promise<Sheet[]> {
  await visitPart(parts.get('meta-inf/manifest.xml'), context, (path) => {
    if (path === 'file-entry/encryption-data') fail('workbook.encrypted');
  });
  const content = parts.get('content.xml') ?? fail('xlsx.notWorkbook');
  return scannedSheets(
    (listener, context) => parsePieces(partText(content, context), contentHandler(listener)),
    context
  );
}

/** The same as one XML file (.fods). */
export function readFlatOds(content: Content, context: ReadContext): Promise<Sheet[]> {
  const text = { bytes: content.bytes, encoding: encodingOf(content) };
  return scannedSheets(
    (listener, context) => parsePieces(textChunks(text, context), contentHandler(listener)),
    context
  );
}
