import { isSheetFormat } from '$lib/io/formats';
import { headOf } from '$lib/io/formats/bytes';
import { previewText, loaded, pagesOf, type Content, type LoadedContent } from '$lib/io/formats/content';
import { readDataDocument, rowFinder, spellings, type DocumentFormat } from '$lib/io/formats/document';
import { isPath, pathReader } from '$lib/io/formats/path';
import type { Raw, Sheet } from '$lib/io/formats/sheet';
import { isWorkbook } from '$lib/io/formats/signatures';
import { LoadbookError } from '$lib/core/error';
import { eventLoopYielder } from '$lib/core/event-loop';
import { encodingChoice, fieldChoice, sheetChoice, type ReadingChoice } from './choices';
import { pathOf, rawOf } from '../document-extractor';
import { hintsOf, sheetsOf } from '../sheet/open-sheet';
import { fieldsOf, type ExtractFormat, type ExtractOptions, type Field } from '../options';
import type { Inspecting, Inspection } from './inspection';
import { outlineOf, widened } from './outline';
import { inspectSheet } from './sheet';

/** The fields of a document are looked for in this many rows. */
const LOCATED_ROWS = 500;

export function likelyFormat({ bytes, encoding }: Content): ExtractFormat {
  if (isWorkbook(headOf(bytes))) return 'xlsx';
  const start = previewText(bytes, 300, encoding)
    .replace(/[\0\ufffd]/g, '')
    .trimStart();
  return start.startsWith('<') ? 'xml' : /^[[{]/.test(start) ? 'json' : 'csv';
}

/** Shows the first page, with types that suit the later ones too. */
export async function inspect(content: Content, options: ExtractOptions, how: Inspecting): Promise<Inspection> {
  const [page, ...more] = pagesOf(content);
  const first = await inspectPage(page, options, how);
  for (const each of more) {
    const { outline } = await inspectPage(each, { ...options, fields: {} }, { ...how, troubled: false });
    if (first.outline && outline) first.outline = widened(first.outline, outline);
  }
  return first;
}

async function inspectPage(content: Content, options: ExtractOptions, how: Inspecting): Promise<Inspection> {
  const { format } = options;
  const base: Inspection = { likely: likelyFormat(content), fields: {} };
  // A large file takes long to read, and previews go on meanwhile.
  const yieldToEventLoop = eventLoopYielder();
  const { signal } = new AbortController();
  const context = { yieldToEventLoop: () => yieldToEventLoop(signal) };
  let sheets: Sheet[] = [];
  try {
    if (!isSheetFormat(format)) return { ...base, ...inspectDocument(await loaded(content), format, options, how) };
    const [fields, ofSheet] = [fieldsOf(options), { ...options, format }];
    sheets = await sheetsOf(content, format, hintsOf(fields, ofSheet), context);
    if (sheets[0].name !== undefined) base.sheets = sheets.map(({ name = '' }) => name);
    return { ...base, ...(await inspectSheet(content, fields, ofSheet, how, context)) };
  } catch (error) {
    if (!(error instanceof LoadbookError)) throw error;
    const { code } = error.reason;
    if (code === 'extract.openSheet') return { ...base, choice: await sheetChoice(sheets, context) };
    return {
      ...base,
      error: error.reason,
      choice: code === 'bytes.wrongEncoding' ? encodingChoice(content) : undefined
    };
  }
}

function inspectDocument(
  content: LoadedContent,
  format: DocumentFormat,
  options: ExtractOptions,
  how: Inspecting
): Partial<Inspection> {
  const document = readDataDocument(content, format);
  const { top, locate } = outlineOf(document);
  const all = isPath(options.rows) ? rowFinder(options.rows)(document) : [];
  const rows = how.troubled ? all : all.slice(0, LOCATED_ROWS);
  const looks = fieldsOf(options).map((field) => {
    const tried = isPath(pathOf(field)) ? spellings(pathOf(field)) : [];
    const found = tried.map((path) => rows.flatMap(pathReader(path, document.top, (nodes) => nodes.slice(0, 1))));
    const nodes = found.find(({ length }) => length > 0) ?? [];
    const node = nodes[0] && locate(nodes[0]);
    const at = node?.taste ? node : node?.children.find(({ name }) => name === '.');
    return [field.name, { choice: choiceOf(field, () => nodes.map(rawOf), false, how), at: at?.steps }];
  });
  return { outline: top, rowsAt: all[0] && locate(all[0])?.steps, fields: Object.fromEntries(looks) };
}

function choiceOf(field: Field, column: () => Raw[], openPoint: boolean, how: Inspecting): ReadingChoice | undefined {
  return how.troubled ? fieldChoice(field, column(), openPoint, how.timeZone) : undefined;
}
