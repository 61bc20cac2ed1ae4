import { expect, test } from 'vitest';
import { threadSandbox as sandbox } from '../../../src/cli/sandbox';
import { failureOf, runNotebook } from '../../support/harness';
import { notebook, runOn, withParameters } from '../../support/notebooks';

const FIELDS = { amount: 'decimal', count: 'integer', day: 'date' };
const RECORDS = [
  { amount: '0.10000000000000000000001', count: '3', day: '2024-12-31' },
  { amount: '0.0000000463812', count: '9007199254740993', day: null }
];

async function script(code, options = {}) {
  const { error, rows } = await runOn(RECORDS, FIELDS, [{ id: 's', kind: 'script', code, ...options }], { sandbox });
  return error ?? rows('s');
}

test('values pass through unharmed', async () => {
  expect(await script('')).toEqual(RECORDS.map(Object.values));
});

test('decimals compute exactly, into declared columns', async () => {
  const code =
    'return [{ total: rows[0].amount.times(rows[0].count), next: rows[0].count + 1, text: `${rows[1].amount}` }]';
  expect(await script(code, { replace: true, columns: { total: 'decimal', next: 'integer', text: 'text' } })).toEqual([
    ['0.30000000000000000000003', '4', '0.0000000463812']
  ]);
});

test.each([
  ['\nrows[0].amount *= 2', 'Line 2 of the script uses an operator on a decimal'],
  ['rows[0].amount = 0.1 + 0.2', 'Row 1: amount: 0.30000000000000004 is a JavaScript number that is not exact.'],
  ['rows[1].amount = 0 / 0', 'Row 2: amount: NaN is'],
  ['rows[0].count = 1.5', '“1.5” is not a whole number'],
  ['rows[0].day = new Date(0)', 'for a column of the type “date”'],
  ['rows[0].day = "2024-02-30"', 'is not a date'],
  ['return rows.map(({ amount, count }) => ({ amount, count }))', 'No row that the script gave has the column “day”'],
  ['return rows.map((row) => { row })', 'must return a list of objects'],
  ['rows.forEach(async (row) => row.missing.part)', 'does not wait for an async function'],
  ['const ok = async () => false; return rows.filter((row) => ok(row))', 'does not wait for an async function'],
  ['async function check(row) { row.day.a.b }\nfor (const row of rows) check(row)', 'failed on line 1: TypeError'],
  ['if (rows) {', 'failed on line 1: SyntaxError']
])('%j is refused', async (code, words) => expect(await script(code)).toContain(words));

test('a library script makes rows from parameters, and an undeclared field is a warning', async () => {
  const cells = [{ id: 's', kind: 'script', use: 'half', columns: { half: 'decimal' } }];
  const library = { scripts: [{ id: 'half', code: 'return [{ half: params.SUM.div(2), other: 1 }]' }] };
  const parameters = withParameters({ SUM: { type: 'decimal', default: '0.3' } });
  const { rows, warnings } = await runNotebook(notebook(cells, { library, ...parameters }), { sandbox });
  expect([rows('s'), warnings]).toEqual([[['0.15']], [expect.stringContaining('left out: other')]]);
  expect(await failureOf(() => runNotebook(notebook(cells), { sandbox }))).toContain('no script “half”');
});

test('a reference can be passed on, but not made up', async () => {
  const lookup = { kind: 'lookup', field: 'currency', table: 'Currency', match: { code: 'code' }, take: 'id' };
  const cells = (code) => [
    { id: 't', kind: 'transform', steps: [lookup] },
    { id: 's', kind: 'script', code }
  ];
  const passed = await runOn([{ code: 'USD' }], { code: 'text' }, cells(''), { sandbox });
  expect(passed.rows('s')).toEqual(passed.rows('t'));
  const madeUp = await runOn([{ code: 'USD' }], { code: 'text' }, cells('rows[0].currency--'), { sandbox });
  expect(madeUp.error).toContain('a reference can only be passed on');
});

test('work that is not awaited is finished before the rows are read', async () => {
  const code = 'rows.map(async (row) => { for (let n = 0; n < 9; n++) await 0; row.count = 7 })';
  expect((await script(code)).map((row) => row[1])).toEqual(['7', '7']);
});

test('a script can keep fields of its own on a row, ask for one that may be absent, and copy or log a row', async () => {
  const code = `for (const row of rows) {
    row.twice = 2;
    row.count = row.twice + ('bonus' in row ? row.bonus : 0);
    log(await row, Object.keys({ ...row }));
  }`;
  expect((await script(code)).map((row) => row[1])).toEqual(['2', '2']);
});

test.each([
  'for (const row of rows) for (const name of ["bonus", "extra"]) row.count = name in row ? row[name] : 2',
  'const sizes = { small: 1 }; for (const row of rows) row.count = Object.keys(sizes)[0] in row ? 1 : 2',
  'return rows.map(({ count, ...rest }) => ({ ...JSON.parse(JSON.stringify(rest)), count: Object.keys(rest).length }))',
  'class A { #n = 2; static of = async () => new A(); async get() { return this.#n } }\nfor (const row of rows) row.count = await (await A.of()).get()',
  'rows.sort((a, b) => a.amount.cmp(b.amount)); await Promise.all(rows.map(async (row) => (row.count = `async ${1}async`.match(/async/g).length)))',
  'for (const row of rows) row.count = await Promise.any([Promise.reject(1), (async () => 2)()]).finally(() => {})'
])('%j runs as plain JavaScript would', async (code) => {
  const rows = await script(code);
  expect(rows).toEqual([0, 1].map(() => expect.arrayContaining(['2'])));
});
