import fc from 'fast-check';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { draftFileExtract } from '$lib/cells/extract/inspect/import-draft';
import { exportChunks } from '$lib/table/view/export';
import { select } from '$lib/table/view/query';
import { writeClipboard } from '$lib/io/formats/clipboard/write';
import { TypeCatalog } from '$lib/core/types/object-type';
import { tableDataset } from '$lib/store/pages/table-dataset';
import { addRow } from '$lib/services/tables/rows';
import { saveType } from '$lib/services/types/types';
import { batchesOf, datasetOfRows, selectedRows } from '../../../support/datasets';
import { newWorkspace, runNotebook, tableRows } from '../../../support/harness';
import { zonedTimes } from '../../../support/times';
import { notebook, reading, rowsXml, withParameters } from '../../../support/notebooks';

const MOSCOW = { today: '2025-03-02', timeZone: 'Europe/Moscow' };
/** In Moscow: the last second of February, and the first and last of 1 March. */
const TIMES = ['2025-02-28T20:59:59Z', '2025-02-28T21:00:00Z', '2025-03-01T20:59:59Z'];
const BILL = {
  id: 'Bill',
  attributes: { n: { type: 'integer' }, paid: { name: 'Paid on', type: 'datetime' } },
  keys: [['n']]
};

const bills = (times) =>
  datasetOfRows(
    [
      { name: 'n', type: 'integer' },
      { name: 'paid', label: 'Paid on', type: 'datetime' }
    ],
    times.map((time, at) => [String(at), time])
  );

async function exported(dataset, format, { view = {}, calendar = MOSCOW, headings = 'names' } = {}) {
  const options = { format, headings, language: 'en', locale: 'ru' };
  const chunks = [];
  for await (const chunk of exportChunks(await select(dataset, view, calendar), options, 'Bills'))
    chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

test.each([
  [{ search: '01.03.2025' }, TIMES.slice(1)],
  [{ search: '2025-02-28' }, [TIMES[0]]],
  [{ search: '00:00:00' }, [TIMES[1]]],
  [{ search: '21:00' }, []],
  [{ filters: [{ field: 'paid', from: '01.03.2025', to: '01.03.2025' }] }, TIMES.slice(1)],
  [{ filters: [{ field: 'paid', oneOf: ['2025-03-01'] }] }, TIMES.slice(1)],
  [{ filters: [{ field: 'paid', noneOf: ['2025-03-01'] }] }, [TIMES[0]]],
  [{ filters: [{ field: 'paid', to: '9999-12-31' }] }, TIMES],
  [{ filters: [{ field: 'paid', during: 'lastMonth' }] }, [TIMES[0]]]
])('%j finds times by their day and hour in the zone', async (view, expected) => {
  const rows = await selectedRows(await select(bills(TIMES), view, MOSCOW));
  expect(rows.map(([, paid]) => paid)).toEqual(expected);
});

test('a spreadsheet has the zone’s times and its name, and files for programs have ISO', async () => {
  const dataset = bills([TIMES[1]]);
  expect(await readSheet(await exported(dataset, 'xlsx'))).toEqual([
    ['n', 'Paid on (Europe/Moscow)'],
    [0, new Date('2025-03-01T00:00:00Z')]
  ]);
  expect(String(await exported(dataset, 'excel'))).toBe('\ufeffn;Paid on (Europe/Moscow)\r\n0;2025-03-01 00:00:00\r\n');
  expect(String(await exported(dataset, 'standard'))).toBe(`n,Paid on\r\n0,${TIMES[1]}\r\n`);
  expect(JSON.parse(String(await exported(dataset, 'json')))).toEqual([{ n: 0, 'Paid on': TIMES[1] }]);
  const { plain, html } = writeClipboard(
    dataset.columns,
    batchesOf(dataset.columns, [['0', TIMES[1]]]),
    'ru',
    MOSCOW.timeZone
  );
  expect([plain, html]).toEqual(['0\t2025-03-01 00:00:00', expect.stringMatching(/Europe\/Moscow.* sdval="45717"/)]);
  const view = { pivot: { rows: ['n'], columns: 'paid', value: 'n' } };
  expect(String(await exported(dataset, 'excel', { view }))).toContain('n;2025-03-01 00:00:00 (Europe/Moscow)\r\n');
});

test.each([
  ['xlsx', 'xlsx'],
  ['excel', 'csv']
])('an export as %s loads back to the same instants, in a notebook of another zone', (preset, format) =>
  fc.assert(
    fc.asyncProperty(zonedTimes, async ({ timeZone, times }) => {
      const source = await exported(bills(times), preset, { calendar: { ...MOSCOW, timeZone }, headings: 'ids' });
      const cells = [
        { id: 'source', kind: 'file' },
        { id: 'rows', kind: 'extract', format, fields: { n: 'integer', paid: 'datetime' } }
      ];
      const { error, rows } = await runNotebook(notebook(cells, { timeZone: 'Asia/Tokyo' }), { files: { source } });
      expect(error ?? rows('rows').map(([, paid]) => paid)).toEqual(times);
    }),
    { seed: 5, numRuns: 60 }
  )
);

test.each(['xlsx', 'excel'])('an import into the table matches the columns of its own %s export', async (preset) => {
  const file = await exported(bills(TIMES), preset);
  const table = new TypeCatalog([BILL]).get('Bill');
  const { extract, columns } = await draftFileExtract({ bytes: new Uint8Array(file) }, {}, 'UTC', table);
  const map = Object.fromEntries(columns.map(({ attribute, field }) => [attribute, field]));
  expect(map).toEqual({ n: 'n', paid: 'Paid on' });
  const cells = [
    { id: 'file', kind: 'file' },
    { id: 'rows', kind: 'extract', ...extract },
    { id: 'save', kind: 'save', table: 'Bill', map }
  ];
  const { workspace } = await runNotebook(notebook(cells, { types: [BILL] }), { files: { file } });
  expect((await tableRows(workspace, 'Bill')).map(([, paid]) => paid)).toEqual(TIMES);
});

test('a reference whose key is a time is found and exported in the zone', async () => {
  const workspace = await newWorkspace();
  await saveType(workspace, { definition: { id: 'Shift', attributes: { at: { type: 'datetime' } }, keys: [['at']] } });
  await saveType(workspace, { definition: { id: 'Sale', attributes: { shift: { type: 'reference', to: 'Shift' } } } });
  await addRow(workspace, 'Shift', { at: '01.03.2025 0:00' }, MOSCOW.timeZone);
  await addRow(workspace, 'Sale', { shift: '2025-03-01 00:00:00' }, MOSCOW.timeZone);
  const file = await exported(await tableDataset(workspace, 'Sale'), 'excel', { view: { search: '01.03.2025' } });
  expect(String(file)).toBe('\ufeffshift\r\n2025-03-01T00:00:00+03:00\r\n');
});

const inMoscow = (cells, rest = {}) =>
  runNotebook(notebook([...reading({ at: 'datetime' }), ...cells], { timeZone: MOSCOW.timeZone, ...rest }), {
    files: { source: rowsXml([{ at: '01.03.2025 0:00' }]) }
  });

test.each([
  ['text(at)', '2025-03-01T00:00:00+03:00'],
  ['concat("on ", at)', 'on 2025-03-01T00:00:00+03:00'],
  ['date(text(at))', '2025-03-01'],
  ['datetime(text(at))', TIMES[1]],
  ['text(at, "UTC")', TIMES[1]]
])('%s is in the notebook’s zone', async (value, expected) => {
  const { rows } = await inMoscow([{ id: 'made', kind: 'transform', steps: [{ kind: 'formula', field: 'x', value }] }]);
  expect(rows('made')[0][1]).toBe(expected);
});

test.each(['2025-03-01T00:00:00+03:00', TIMES[1]])('a pivot step finds a time’s column as %s', async (column) => {
  const steps = [{ kind: 'pivot', names: 'at', values: 'at', take: 'count', columns: [column] }];
  expect((await inMoscow([{ id: 'made', kind: 'transform', steps }])).rows('made')).toEqual([['1']]);
});

test('a time that is saved as text, listed, or put in a message has the notebook’s day', async () => {
  const {
    types: [start]
  } = withParameters({ AT: { type: 'datetime', default: '"2025-03-01 00:00"' } });
  const note = { id: 'Note', attributes: { at: { type: 'text' } }, keys: [['at']] };
  const { workspace, rows, error } = await inMoscow(
    [
      { id: 'all', kind: 'transform', steps: [{ kind: 'aggregate', values: { times: { take: 'list', of: 'at' } } }] },
      { id: 'save', kind: 'save', input: 'rows', table: 'Note', map: { at: 'at' } },
      { id: 'stop', kind: 'fail', message: 'Nothing at {{AT}}' }
    ],
    { start: 'Start', types: [start, note] }
  );
  expect(await tableRows(workspace, 'Note')).toEqual([['2025-03-01T00:00:00+03:00']]);
  expect(rows('all')).toEqual([['2025-03-01T00:00:00+03:00']]);
  expect(error).toBe('Nothing at 2025-03-01 00:00:00 (Europe/Moscow)');
});
