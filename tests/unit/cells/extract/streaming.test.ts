import { Readable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { documentExtractor } from '$lib/cells/extract/document-extractor';
import { FieldReader } from '$lib/cells/extract/field-reader';
import { inspect } from '$lib/cells/extract/inspect/inspect';
import { outlineOf } from '$lib/cells/extract/inspect/outline';
import { sampleItems } from '$lib/cells/request/paging/items';
import { valuesBeside } from '$lib/cells/request/paging/list';
import { FileBytes, MAX_LOADED_BYTES, UNATTENDED } from '$lib/io/formats/bytes';
import { IncompleteError, withRereading } from '$lib/io/formats/content';
import { LoadbookError } from '$lib/core/error';
import { readings } from '../../../support/documents';
import { failureOf, runNotebook } from '../../../support/harness';
import { notebook } from '../../../support/notebooks';
import { read } from './read';

/** The rows, with undefined for a field that none has, or else why there are none. */
async function outcome({ source: { format, bytes }, rows: path, fields }, options) {
  const extract = documentExtractor(format, path, fields, options);
  const content = { bytes: bytes.subarray() };
  return withRereading(async () => {
    const [rows, found] = [[], fields.map(() => false)];
    for await (const { count, columns, absence } of extract(content, UNATTENDED)) {
      if (absence) return { refusal: absence.refusal };
      columns.forEach((column, at) => (found[at] ||= column !== undefined));
      for (let at = 0; at < count; at++) rows.push(columns.map((column) => column?.[at] ?? ''));
    }
    return { rows, found };
  }).catch((error) => {
    if (!(error instanceof LoadbookError)) throw error;
    return { reason: error.reason, incomplete: error instanceof IncompleteError };
  });
}

const always = (runs, law) =>
  fc.assert(
    fc.asyncProperty(readings, fc.integer({ min: 1, max: 40 }), fc.boolean(), async (reading, size, flag) => {
      // A document of a few windows would be read whole.
      await law(reading, Math.max(1, Math.min(size, reading.source.bytes.length >> 4)), flag);
    }),
    { seed: 16, numRuns: runs }
  );

test('a document that is streamed gives what it gives read whole, wherever its pieces end', () =>
  always(500, async (reading, windowSize, lenient) =>
    expect(await outcome(reading, { windowSize, lenient })).toEqual(
      await outcome(reading, { windowSize: Infinity, lenient })
    )
  ));

test('a sample has the items and the outline of the whole document', () =>
  always(200, async ({ source: { format, bytes }, rows: path }, size) => {
    const shapeOf = ({ steps, count, repeats, rowsPath, typeProfile, children }) => [
      [steps, count, repeats, rowsPath, typeProfile?.suggested],
      children.map(shapeOf)
    ];
    const look = (windowSize) =>
      sampleItems({ bytes: bytes.subarray() }, format, UNATTENDED, { path, windowSize, firstNodes: 0 }).then(
        (sample) => [sample.prints, Math.min(2, sample.items.length), shapeOf(outlineOf(sample).top)],
        (error) => error.reason ?? Promise.reject(error)
      );
    expect(await look(size)).toEqual(await look(Infinity));
  }));

const ROWS = 3000;
const each = (write) => Array.from({ length: ROWS }, (_, at) => write(at));
const LARGE = {
  xml: `<all on="1"><head>H</head><list>${each((at) => `<r><id>${at}</id><same>S</same></r>`).join('\n')}</list><foot>F</foot></all>`,
  json: `{"all":{"@on":"1","head":"H","list":{"r":[${each((at) => `{"id":"${at}","same":"S"}`)}]},"foot":"F"}}`
};
const sizeOf = ({ children = [] }) => children.reduce((size, child) => size + sizeOf(child), 1);

describe.each(['xml', 'json'] as const)('a large document of %s', (format) => {
  const bytes = Buffer.from(LARGE[format]);

  /** Reads it, and tells in how many passes, and how many nodes its tree had at most. */
  async function measured(paths) {
    let [most, passes] = [0, 0];
    const { endWindow } = FieldReader.prototype;
    const seen = new Set();
    const spy = vi.spyOn(FieldReader.prototype, 'endWindow').mockImplementation(function (window) {
      [most, passes] = [Math.max(most, sizeOf(window.top)), seen.add(window.top).size];
      endWindow.call(this, window);
    });
    const fields = paths.map((path) => ({ name: path, path, type: 'text' }));
    const { rows } = await outcome({ source: { format, bytes }, rows: '//r', fields }, { windowSize: 1000 });
    spy.mockRestore();
    return { rows, most, passes };
  }

  test.each([
    ['../../@on', '1', 1],
    ['/all/head', 'H', 1],
    ['//same', 'S', 1],
    ['SAME', 'S', 1],
    ['../../foot', 'F', 2],
    ['../../FOOT', 'F', 2]
  ])('gives %s to every row, and is never in memory whole', async (path, value, wanted) => {
    const { rows, most, passes } = await measured(['id', path]);
    expect(rows).toEqual(each((at) => [String(at), value]));
    expect(passes).toBe(wanted);
    expect(most).toBeLessThan(300);
  });

  test('has a small sample, with its last item and the values after it', async () => {
    const options = { path: '//r', windowSize: 1000, firstNodes: 0 };
    const { top, items, prints } = await sampleItems({ bytes }, format, UNATTENDED, options);
    expect([new Set(prints).size, items.at(-1).children[0].text]).toEqual([ROWS, String(ROWS - 1)]);
    expect(valuesBeside(top, items).map(({ text }) => text)).toEqual(['1', 'H', 'F']);
    expect(sizeOf(top)).toBeLessThan(300);
  });

  test('tells its progress, and stops at Cancel', async () => {
    const shares = [];
    const context = {
      progress: (share) => shares.push(share),
      yieldToEventLoop: () => Promise.reject(new Error('Cancelled'))
    };
    const batches = documentExtractor(format, '//r', [{ name: 'id', type: 'text' }], { windowSize: 1000 })(
      { bytes },
      context
    );
    await expect(Readable.from(batches).toArray()).rejects.toThrow('Cancelled');
    expect(shares.map((share) => share > 0 && share < 1)).toEqual([true]);
  });
});

test('a field in another letter case is not taken, once a late row has it as it is written', async () => {
  const source = `<l>${'<r><ID>1</ID></r>'.repeat(2500)}<r><id>2</id></r></l>`;
  expect(await read('xml', source, { id: 'text' }, { rows: '//r' })).toEqual([...Array(2500).fill([null]), ['2']]);
});

test('documents in a field can each be read again', async () => {
  const inner = `<l>${'<r><ID>1</ID></r>'.repeat(2000)}<r><id>2</id></r></l>`;
  const source = JSON.stringify([inner, inner, inner]);
  const cells = [
    { id: 'source', kind: 'file' },
    { id: 'outer', kind: 'extract', format: 'json', rows: '.', fields: { xml: { path: '.' } } },
    { id: 'rows', kind: 'extract', format: 'xml', rows: '//r', fields: { id: 'text' } }
  ];
  const { rows } = await runNotebook(notebook(cells), { files: { source } });
  expect([rows('rows').length, rows('rows').flat().filter(Boolean)]).toEqual([6003, ['2', '2', '2']]);
});

test('a document that needs its whole tree is refused if it is too large for that', async () => {
  const start = new Blob([`<s:Envelope><s:Body><l><r href="#a"/>${'<r/>'.repeat(300_000)}`]);
  const blob = { size: MAX_LOADED_BYTES + 1, slice: (from, to) => start.slice(from, to) } as Blob;
  const source = { bytes: await FileBytes.open('big.xml', blob) };
  const first = () => documentExtractor('xml', '//r', [{ name: 'id', type: 'text' }])(source, UNATTENDED).next();
  expect(await failureOf(first)).toContain('can only be read whole, which works up to 100 MB');
});

test('the outline of a large document counts every row, and its types suit the last', async () => {
  const row = (code, amount) => `<r><code>${code}</code><amount>${amount}</amount><pad>${'x'.repeat(100)}</pad></r>`;
  const bytes = Buffer.from(`<l>${row(7, 1).repeat(9000)}${row('007', '1.5')}${row(7, 1).repeat(2000)}</l>`);
  const { outline } = await inspect({ bytes }, { format: 'xml', rows: '', fields: {} }, { timeZone: 'UTC' });
  const [rows] = outline.children[0].children;
  expect([rows.count, ...rows.children.map(({ typeProfile }) => typeProfile.suggested)]).toEqual([
    11_001,
    'text',
    'decimal',
    'text'
  ]);
});
