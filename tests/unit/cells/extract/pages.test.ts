import { expect, test } from 'vitest';
import { documentExtractor } from '$lib/cells/extract/document-extractor';
import { extractPages, replyPages } from '$lib/cells/extract/pages';
import { keptText, rawReader, recut } from '$lib/cells/extract/raw-values';
import { UNATTENDED } from '$lib/io/formats/bytes';
import { formatMessage } from '$lib/messages/wording';
import { failureOf } from '../../../support/harness';

const field = { name: 'a', type: 'decimal' };

async function cut(...texts) {
  const [bytes, ...more] = texts.map((text) => Buffer.from(text));
  const cutter = documentExtractor('json', 'items', [field]);
  const batches = [];
  for await (const batch of extractPages(replyPages({ bytes, more }, undefined), cutter, [field], UNATTENDED))
    batches.push(batch);
  return batches;
}

test('pages are one list, and a place names its page', async () => {
  const batches = await cut('{"items":[{},{}]}', '{"items":[{"a":"1"}]}', '{"items":[]}');
  const column = batches.flatMap(({ count, columns }) => columns[0] ?? Array(count).fill(''));
  expect([column, formatMessage(batches[1].place(0, 'why'), 'en')]).toEqual([['', '', '1'], 'Page 2: Row 1: why']);
  expect(await failureOf(() => cut('{"items":[{}]}', '"Quota exceeded"'))).toMatch(/^Page 2: .*“Quota exceeded”/);
});

test('what Excel marked as a number, a date or an error is still that when its row is read again', async () => {
  const again = (raw, options) => {
    const typed = { ...field, ...options };
    const { columns, openPoint } = recut({ columns: ['a'], rows: [[keptText(raw, typed)]] }, [typed], {
      format: 'xlsx'
    });
    return rawReader({ ...typed, openPoint }, 'UTC', [])(columns[0][0]);
  };
  expect(again({ kind: 'number', text: '17.918' }, { decimalMark: ',' })).toBe('17.918');
  expect(again({ kind: 'date', text: '2024-01-02' }, { type: 'date', pattern: 'M/d/yy' })).toBe('2024-01-02');
  expect(await failureOf(() => again({ kind: 'flaw', text: '#N/A' }, { type: 'text' }))).toContain('the error #N/A');
});
