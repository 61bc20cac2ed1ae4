import { headOf } from '$lib/io/formats/bytes';
import { previewText, loaded, pagesOf, type Content, type LoadedContent } from '$lib/io/formats/content';
import { readDataDocument, rowFinder, spellings, type DocumentFormat } from '$lib/io/formats/document';
import { isPath, pathReader } from '$lib/io/formats/path';
import { columnNumber, headingKey, type Raw } from '$lib/io/formats/sheet';
import { isWorkbook } from '$lib/io/formats/zip';
import type { Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import {
  encodingChoice,
  fieldChoice,
  headerChoice,
  mergeChoice,
  sheetChoice,
  totalsChoice,
  type ReadingChoice
} from './choices';
import { pathOf, rawOf } from '../document-extractor';
import { cellReader, columnsNamed, leftOut, openMerge, type SheetColumn } from '../sheet/extractor';
import { groupNumber, groupPaths } from '../sheet/groups';
import { openSheet, worksheetsOf } from '../sheet/open-sheet';
import { fieldsOf, type ExtractFormat, type ExtractOptions, type Field } from '../options';
import { outlineOf, widened, type OutlineNode } from './outline';
import { profileOf } from './suggest';

/** The fields of a document are looked for in this many rows. */
const LOCATED_ROWS = 500;
const MAX_COLUMNS = 300;

export interface FieldViewModel {
  /** The steps of the outline's node that it reads. */
  at?: string[];
  choice?: ReadingChoice;
}

/** What the form of an extract shows of its input. */
export interface Inspection {
  /** What the content looks like, whatever the cell says. */
  likely: ExtractFormat;
  outline?: OutlineNode;
  /** The steps of the outline's node that gives the rows. */
  rowsAt?: string[];
  fields: Record<string, FieldViewModel>;
  /** What was found where the cell does not say. */
  found?: { delimiter?: string; sheet?: string; header?: number };
  sheets?: string[];
  /** The totals that the cell leaves out. */
  leftOut?: Message;
  /** Why there is no outline. */
  error?: Message;
  choice?: ReadingChoice;
}

export interface Inspecting {
  timeZone: string;
  /** Whether the cell met a value that it could not read. Whole columns are then searched for it. */
  troubled: boolean;
}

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
  try {
    if (format === 'xml' || format === 'json')
      return { ...base, ...inspectDocument(await loaded(content), format, options, how) };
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

async function inspectSheet(content: Content, options: ExtractOptions, how: Inspecting): Promise<Partial<Inspection>> {
  const fields = fieldsOf(options);
  const paths = fields.map(({ name, path }) => path ?? name);
  const sheet = await openSheet(content, fields, options, { yieldToEventLoop: async () => {} });
  // The label of a total would make its column text.
  const totals = new Set(sheet.totals);
  const rows = sheet.rows.filter((row) => !totals.has(row));
  const nodeOf = (step: string, name: string, column: Raw[]): OutlineNode => ({
    steps: [step],
    name,
    count: sheet.rows.length,
    repeats: false,
    taste: profileOf(name, column),
    children: []
  });
  const values = (column: SheetColumn, field: Field): Raw[] => rows.map(cellReader(sheet, column, field));
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), sheet.headings.length);
  const columns = Array.from({ length: Math.min(width, MAX_COLUMNS) }, (_, at) => {
    const heading = (sheet.headings[at] ?? '').replace(/\s+/g, ' ');
    const isPath = (columnNumber(heading) ?? groupNumber(heading)) !== undefined;
    const step = heading !== '' && !isPath && columnsNamed(sheet, heading).length === 1 ? heading : `#${at + 1}`;
    return nodeOf(
      step,
      heading || step,
      rows.map(({ cells }) => cells[at] ?? '')
    );
  });
  const groups = groupPaths(sheet.groups).map((path, group) => ({
    ...nodeOf(path, path, values({ group }, { name: path, type: 'text' })),
    group: group + 1
  }));
  const looks = fields.map((field, index) => {
    const group = groupNumber(paths[index]);
    const [at = -1] = columnsNamed(sheet, paths[index]);
    const column = (): Raw[] => values(group === undefined ? at : { group }, field);
    const node = group === undefined ? columns[at] : groups[group];
    const choice = openMerge(sheet, at, field)
      ? mergeChoice(field)
      : choiceOf(field, column, sheet.delimiter !== ',', how);
    return [field.name, { choice, at: node?.steps }];
  });
  const filled = columns.filter(({ taste }, at) => headingKey(sheet.headings[at] ?? '') || taste!.samples.length > 0);
  const children = [...groups, ...filled];
  const hasTotals = !options.totals && totals.size > 0;
  return {
    outline: { steps: [], name: '', count: sheet.rows.length, repeats: true, children, cut: width > MAX_COLUMNS },
    rowsAt: [],
    choice: sheet.doubtful ? headerChoice(sheet.doubtful) : hasTotals ? totalsChoice(sheet) : undefined,
    leftOut: leftOut(sheet, options),
    fields: Object.fromEntries(looks),
    found: { delimiter: sheet.delimiter, sheet: sheet.sheet, header: sheet.header?.line ?? 0 }
  };
}

function choiceOf(field: Field, column: () => Raw[], openPoint: boolean, how: Inspecting): ReadingChoice | undefined {
  return how.troubled ? fieldChoice(field, column(), openPoint, how.timeZone) : undefined;
}
