import {
  readDataDocument,
  rowFinder,
  spellings,
  textOf,
  wordsOf,
  type DataDocument,
  type DocumentFormat
} from '$lib/io/formats/document';
import { loaded } from '$lib/io/formats/content';
import { JsonNode } from '$lib/io/formats/json/read';
import { hasElements, isPath, pathReader, stepTo, type CompiledPath, type PathNode } from '$lib/io/formats/path';
import { rawText, type Raw } from '$lib/io/formats/sheet';
import { refuseFault } from '$lib/io/formats/soap/envelope';
import type { XmlDocument } from '$lib/io/formats/xml/read';
import { excerpt, message } from '$lib/messages/message';
import { fail, inField } from '$lib/core/error';
import { mapRows } from '$lib/core/event-loop';
import type { Extractor, RawColumns } from './extractor';
import type { Field } from './options';

/** Cuts rows out of XML or JSON by paths. */
export function documentExtractor(format: DocumentFormat, rowsPath: string, fields: readonly Field[]): Extractor {
  const findRows = inField('rows', () => rowFinder(rowsPath));
  const paths = fields.map((field) => inField(field.name, () => spellings(pathOf(field))));

  return async function* (page, context) {
    const document = readDataDocument(await loaded(page), format);
    if (format === 'xml') refuseFault(document.top as XmlDocument);
    const rows = findRows(document);

    async function column(field: Field, tried: CompiledPath[]): Promise<Raw[] | undefined> {
      for (const path of tried) {
        let found = false;
        const valueIn = pathReader(path, document.top, (nodes) => {
          found ||= nodes.length > 0;
          if (nodes.length === 1 && !hasElements(nodes[0])) return rawOf(nodes[0]);
          return inField(field.name, () => oneValue(nodes, path.source, field));
        });
        const values = await mapRows(rows, context, valueIn);
        if (found) return values;
      }
      return undefined;
    }

    const columns: RawColumns['columns'] = [];
    for (const [index, field] of fields.entries()) columns.push(await column(field, paths[index]));
    yield {
      count: rows.length,
      columns,
      place: (index, cause) => message('at.row', { row: index + 1, cause }),
      absence: rows.length > 0 ? undefined : absence(rowsPath, document)
    };
  };
}

/** A field's name is its path, or where it cannot be one, the name of a child. */
export function pathOf({ name, path }: Pick<Field, 'name' | 'path'>): string {
  return path ?? (isPath(name) ? name : stepTo(name));
}

export function rawOf(node: PathNode): Raw {
  return node instanceof JsonNode && node.kind === 'number' ? { kind: 'number', text: node.text } : textOf(node);
}

/** A document that is nothing but words is a service's way of saying no. */
function absence(path: string, document: DataDocument): RawColumns['absence'] {
  const { words, bare } = wordsOf(document);
  const cause = message('extract.noRows', { path });
  return words
    ? { reason: message('extract.documentSays', { cause, text: words }), refusal: bare }
    : { reason: cause, refusal: false };
}

function oneValue(nodes: PathNode[], path: string, { type }: Field): Raw {
  if (nodes.length === 0) return '';
  // The text of an XML element is all the text inside it. A JSON object has none.
  if ((type !== 'text' || nodes[0] instanceof JsonNode) && nodes.some(hasElements)) fail('path.notValue', { path });
  const value = rawOf(nodes[0]);
  const first = rawText(value);
  const other = nodes.length > 1 ? nodes.find((node) => textOf(node) !== first) : undefined;
  return other ? fail('path.severalValues', { path, first: excerpt(first), second: excerpt(textOf(other)) }) : value;
}
