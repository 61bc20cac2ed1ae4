import * as z from 'zod';
import { refuseFault } from '$lib/formats/soap';
import { readXml, type XmlDocument } from '$lib/formats/xml';
import { hasChildElements, xmlPath, type XmlNode, type XmlPath } from '$lib/formats/xml-path';
import { excerpt, message, type Message } from '$lib/messages/message';
import { fail, inField, LoadbookError } from '$lib/model/error';
import { valueReader } from '$lib/model/read-value';
import { fieldName } from '$lib/model/schema';
import { SCALAR_TYPES, type Value } from '$lib/model/value';
import { mapRows } from '../batches';
import { cellKind, readingCellBase, type CellContext } from '../cell';

const field = z.preprocess(
  (value) => (typeof value === 'string' ? { type: value } : value),
  z.strictObject({
    path: z.string().optional(),
    type: z.enum(SCALAR_TYPES).default('text'),
    pattern: z.string().optional(),
    decimalMark: z.enum(['.', ',']).optional()
  })
);

type Field = z.output<typeof field> & { name: string; paths: XmlPath[] };

/** Turns a reply or a file into typed rows. */
export const extract = cellKind({
  schema: z.strictObject({
    ...readingCellBase,
    kind: z.literal('extract'),
    format: z.enum(['xml']),
    encoding: z.string().optional(),
    rows: z.string(),
    fields: z.record(fieldName, field)
  }),
  effect: 'pure',
  takes: 'content',
  gives: 'rows',
  prepare(cell, { timeZone }) {
    const rowPaths = inField('rows', () => spellings(cell.rows));
    const fields = Object.entries(cell.fields).map(([name, options]): Field =>
      inField(name, () => {
        // Making a reader checks its pattern.
        valueReader(options, timeZone);
        return { ...options, name, paths: spellings(options.path ?? name) };
      })
    );
    if (fields.length === 0) fail('at.field', { field: 'fields', cause: message('notebook.empty') });
    const columns = fields.map(({ name, type }) => ({ name, type }));

    return {
      columns,
      uses: [],
      async run(context) {
        const document = readXml({ ...context.content, encoding: cell.encoding ?? context.content.encoding });
        refuseFault(document);
        let nodes = rowPaths[0].select(document, document);
        if (nodes.length === 0) nodes = rowPaths[1].select(document, document);
        if (nodes.length === 0) context.warn(noRows(cell.rows, document));

        const values: Value[][] = [];
        for (const each of fields) {
          const texts = await readTexts(each, nodes, document, context);
          const read = valueReader(each, timeZone, texts.filter(Boolean));
          values.push(await mapRows(texts, context, (text) => (text ? inField(each.name, () => read(text)) : null)));
        }
        const rows = nodes.map((_, index) => values.map((column) => column[index]));
        return { output: { columns, rows }, summary: message('log.rows', { count: rows.length }) };
      }
    };
  }
});

/** A path as written and, for a document in which that finds nothing, the same in any letter case. */
function spellings(path: string): XmlPath[] {
  return [xmlPath(path), xmlPath(path, { ignoreCase: true })];
}

/** A document that is nothing but words is a service's way of saying no, so it fails the cell. */
function noRows(path: string, { root }: XmlDocument): Message {
  const words = excerpt(root?.text ?? '', 200);
  const cause = message('extract.noRows', { path });
  const warning = words ? message('extract.documentSays', { cause, text: words }) : cause;
  if (root && words && !hasChildElements(root)) throw new LoadbookError(warning);
  return warning;
}

/** The field's trimmed text in each row; empty where it is absent. */
async function readTexts(
  field: Field,
  rows: XmlNode[],
  document: XmlDocument,
  context: CellContext
): Promise<string[]> {
  for (const path of field.paths) {
    let found = false;
    const textIn = (row: XmlNode): string => {
      const nodes = path.select(row, document);
      found ||= nodes.length > 0;
      return inField(field.name, () => oneText(nodes, path.source, field));
    };
    let shared: string | undefined;
    const texts = await mapRows(rows, context, (row) => (path.absolute ? (shared ??= textIn(row)) : textIn(row)));
    if (found) return texts;
  }
  if (rows.length > 0) context.warn(message('extract.absentField', { field: field.name }));
  return rows.map(() => '');
}

function oneText(nodes: XmlNode[], path: string, { type }: Field): string {
  if (type !== 'text' && nodes.some(hasChildElements)) fail('path.notValue', { path });
  const [first = '', ...rest] = nodes.map((node) => node.text.trim());
  const second = rest.find((text) => text !== first);
  return second === undefined
    ? first
    : fail('path.severalValues', { path, first: excerpt(first), second: excerpt(second) });
}
