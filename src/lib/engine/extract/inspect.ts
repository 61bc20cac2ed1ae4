import { glimpse, type Content } from '$lib/formats/content';
import { readDocument, rowFinder, spellings, type DocumentFormat } from '$lib/formats/document';
import { isPath, pathReader } from '$lib/formats/path';
import { columnNumber, headingKey, type Raw, type SheetRow } from '$lib/formats/sheet';
import { isWorkbook } from '$lib/formats/zip';
import type { Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/model/error';
import { encodingChoice, fieldChoice, sheetChoice, totalsChoice, type Choice } from './choices';
import { pathOf, rawOf } from './cut-document';
import { columnsNamed } from './cut-sheet';
import { openSheet, worksheetsOf } from './open-sheet';
import { fieldsOf, type ExtractFormat, type ExtractOptions, type Field } from './options';
import { outlineOf, type OutlineNode } from './outline';
import { tasteOf, type Taste } from './suggest';

const TASTED_ROWS = 500;
const MAX_COLUMNS = 300;

export interface FieldLook extends Taste {
  /** The steps of the outline's node that it reads. */
  at?: string[];
  choice?: Choice;
}

/** What the form of an extract shows of its input. */
export interface Inspection {
  /** What the content looks like, whatever the cell says. */
  likely: ExtractFormat;
  outline?: OutlineNode;
  /** The steps of the outline's node that gives the rows. */
  rowsAt?: string[];
  fields: Record<string, FieldLook>;
  /** What was found where the cell does not say. */
  found?: { delimiter?: string; sheet?: string; header?: number };
  sheets?: string[];
  /** Why there is no outline. */
  error?: Message;
  choice?: Choice;
}

export interface Inspecting {
  timeZone: string;
  /** Whether the cell met a value that it could not read. Whole columns are then searched for it. */
  troubled: boolean;
}

export function likelyFormat({ bytes, encoding }: Content): ExtractFormat {
  if (isWorkbook(bytes)) return 'xlsx';
  const start = glimpse(bytes, 300, encoding)
    .replace(/[\0\ufffd]/g, '')
    .trimStart();
  return start.startsWith('<') ? 'xml' : /^[[{]/.test(start) ? 'json' : 'csv';
}

export async function inspect(content: Content, options: ExtractOptions, how: Inspecting): Promise<Inspection> {
  const { format } = options;
  const base: Inspection = { likely: likelyFormat(content), fields: {} };
  try {
    if (format === 'xml' || format === 'json') return { ...base, ...inspectDocument(content, format, options, how) };
    if (format === 'xlsx') base.sheets = (await worksheetsOf(content)).map(({ name }) => name);
    return { ...base, ...(await inspectSheet(content, options, how)) };
  } catch (error) {
    if (!(error instanceof LoadbookError)) throw error;
    const { code } = error.reason;
    if (code === 'extract.openSheet') return { ...base, choice: sheetChoice(await worksheetsOf(content)) };
    return {
      ...base,
      error: error.reason,
      choice: code === 'bytes.wrongEncoding' ? encodingChoice(content) : undefined
    };
  }
}

function inspectDocument(
  content: Content,
  format: DocumentFormat,
  options: ExtractOptions,
  how: Inspecting
): Partial<Inspection> {
  const document = readDocument(content, format);
  const { top, locate } = outlineOf(document);
  const all = isPath(options.rows) ? rowFinder(options.rows)(document) : [];
  const rows = how.troubled ? all : all.slice(0, TASTED_ROWS);
  const looks = fieldsOf(options).map((field) => {
    const tried = isPath(pathOf(field)) ? spellings(pathOf(field)) : [];
    const found = tried.map((path) => rows.flatMap(pathReader(path, document.top, (nodes) => nodes.slice(0, 1))));
    const nodes = found.find(({ length }) => length > 0) ?? [];
    const node = nodes[0] && locate(nodes[0]);
    const at = node?.taste ? node : node?.children.find(({ name }) => name === '.');
    return [field.name, { ...lookOf(field, nodes.map(rawOf), false, how), at: at?.steps }];
  });
  return { outline: top, rowsAt: all[0] && locate(all[0])?.steps, fields: Object.fromEntries(looks) };
}

async function inspectSheet(content: Content, options: ExtractOptions, how: Inspecting): Promise<Partial<Inspection>> {
  const fields = fieldsOf(options);
  const paths = fields.map(({ name, path }) => path ?? name);
  const sheet = await openSheet(content, paths, options, { breathe: async () => {} });
  const rows = how.troubled ? sheet.rows : sheet.rows.slice(0, TASTED_ROWS);
  const column = (at: number, from: SheetRow[]): Raw[] => from.map(({ cells }) => cells[at] ?? '');
  const first = rows.slice(0, TASTED_ROWS);
  const width = Math.max(sheet.headings.length, ...first.map(({ cells }) => cells.length));
  const columns = Array.from({ length: Math.min(width, MAX_COLUMNS) }, (_, at): OutlineNode => {
    const heading = (sheet.headings[at] ?? '').replace(/\s+/g, ' ');
    const named = heading !== '' && columnNumber(heading) === undefined && columnsNamed(sheet, heading).length === 1;
    const step = named ? heading : `#${at + 1}`;
    return {
      steps: [step],
      name: heading || step,
      count: sheet.rows.length,
      repeats: false,
      taste: tasteOf(heading, column(at, first)),
      children: []
    };
  });
  const looks = fields.map((field, index) => {
    const [at = -1] = columnsNamed(sheet, paths[index]);
    return [field.name, { ...lookOf(field, column(at, rows), sheet.delimiter !== ',', how), at: columns[at]?.steps }];
  });
  const children = columns.filter(({ taste }, at) => headingKey(sheet.headings[at] ?? '') || taste!.samples.length > 0);
  return {
    outline: { steps: [], name: '', count: sheet.rows.length, repeats: true, children, cut: width > MAX_COLUMNS },
    rowsAt: [],
    choice: sheet.total && totalsChoice(sheet.total, sheet.rows),
    fields: Object.fromEntries(looks),
    found: { delimiter: sheet.delimiter, sheet: sheet.sheet, header: sheet.header?.line }
  };
}

function lookOf(field: Field, column: Raw[], openPoint: boolean, { troubled, timeZone }: Inspecting): FieldLook {
  return {
    ...tasteOf(field.name, column),
    choice: troubled ? fieldChoice(field, column, openPoint, timeZone) : undefined
  };
}
