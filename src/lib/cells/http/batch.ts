import { xmlText, type BodyFormat, type Filling } from '$lib/io/formats/template';
import type { Scope } from '$lib/formula/term';
import { fail, inField, inRow } from '$lib/core/error';
import { columnIndex, type Row } from '$lib/core/values/value';
import { fillingOf } from '../calls/prepare';
import type { HttpCell } from './spec';

const XML_NAME = /^[\p{L}_][\p{L}\d_.-]*$/u;

interface Layout {
  format: NonNullable<HttpCell['format']>;
  fields?: string[];
  element: string;
}

/** Writes an http cell's rows. `from` is the place of the batch's first row in the input, for an error to name. */
export interface BatchWriter {
  /** The body of a cell that gives none. */
  body: string;
  bodyFormat: BodyFormat;
  contentType?: string;
  rows(batch: readonly Row[], from: number): Filling;
  /** A batch of one, without the list around it. */
  row(batch: readonly Row[], from: number): Filling;
}

export function batchWriter({ format, fields, element }: Layout, scope: Scope): BatchWriter {
  const names = fields ?? scope.fields.map(({ name }) => name);
  const indexes = inField('fields', () => names.map((name) => columnIndex(scope.fields, name)));
  const fillings = (row: Row): Filling[] => indexes.map((index) => fillingOf(row[index], scope.fields[index], scope));

  if (format === 'json') {
    // Numbers go out as the digits that they are stored in.
    const member = ({ text, bare }: Filling, at: number): string =>
      `${JSON.stringify(names[at])}:${bare && text !== null ? text : JSON.stringify(text)}`;
    const objects = (batch: readonly Row[]): string =>
      batch.map((row) => `{${fillings(row).map(member).join(',')}}`).join(',');
    return {
      body: '{{rows}}',
      bodyFormat: 'json',
      rows: (batch) => ({ text: `[${objects(batch)}]`, bare: true }),
      row: (batch) => ({ text: objects(batch), bare: true })
    };
  }

  if (format === 'csv') {
    // An export puts an apostrophe before "+7 495…" for a spreadsheet's sake. A service must get the value itself.
    const line = (texts: (string | null)[]): string =>
      `${texts.map((text) => (text !== null && /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)).join(',') || '""'}\r\n`;
    const rows = (batch: readonly Row[]): Filling => ({
      text: [names, ...batch.map((row) => fillings(row).map(({ text }) => text))].map(line).join(''),
      bare: false
    });
    return { body: '{{rows}}', bodyFormat: 'text', contentType: 'text/csv; charset=utf-8', rows, row: rows };
  }

  const child = ({ text }: Filling, at: number): string =>
    text === null ? '' : `<${names[at]}>${xmlText(text, names[at])}</${names[at]}>`;
  const rows = (batch: readonly Row[], from: number): Filling => {
    for (const name of [element, ...names]) if (!XML_NAME.test(name)) fail('http.notXmlName', { name });
    const elements = batch.map((row, at) =>
      inRow(from + at, () => `<${element}>${fillings(row).map(child).join('')}</${element}>`)
    );
    return { text: elements.join(''), bare: false, markup: true };
  };
  return { body: '<rows>{{rows}}</rows>', bodyFormat: 'xml', rows, row: rows };
}
