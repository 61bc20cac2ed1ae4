import { expect, test } from 'vitest';
import { formatMessage } from '$lib/messages/wording';
import { PreviewSession } from '$lib/services/editor/preview-session';
import { pathRemark, rowsRemark } from '$lib/ui/cells/extract/path-remarks';
import { message } from '$lib/messages/message';
import { newWorkspace } from '../../../support/harness';

async function previewed(text: string, options: string) {
  const source = `format: 1
id: PRICES
cells:
  - { id: file, kind: file }
  - { id: rows, kind: extract, ${options} }`;
  const bench = new PreviewSession(await newWorkspace(), 'PRICES');
  await bench.preview(source, {});
  const bytes = new TextEncoder().encode(text);
  await bench.provide('file', 'prices', { bytes }, message('log.file', { name: 'prices', size: bytes.length }));
  return (await bench.preview(source, {})).cells.get('rows');
}

const XML = '<all><r><code>a</code><price>1</price></r></all>';

test.each([
  [XML, 'format: xml, rows: //r'],
  ['code,price\na,1', 'format: csv']
])('a mistyped path in %j is told at its own field, by what was typed', async (text, options) => {
  const outcome = await previewed(text, `${options}, fields: { code: text, sum: { type: decimal, path: pirce } }`);
  expect(formatMessage(pathRemark(outcome, 'sum', 'pirce'), 'en')).toContain('pirce');
  expect([pathRemark(outcome, 'code'), rowsRemark(outcome)]).toEqual([undefined, undefined]);
});

test.each(['', ', requireRows: true'])('a path that finds no rows is told at its field%s', async (more) => {
  const outcome = await previewed(XML, `format: xml, rows: //row, fields: { code: text }${more}`);
  expect(formatMessage(rowsRemark(outcome), 'en')).toBe('The path //row finds no rows.');
});
