import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatMessage } from '$lib/messages/wording';
import { runNotebook } from '../../../support/harness';
import { level, number, workbook } from '../../../support/workbook';
import { notebook } from '../../../support/notebooks';
import { read } from './read';

/** Lines are split by ` / `, and a `*` marks those that are totals. */
function sheet(lines) {
  const rows = lines.split(' / ');
  const names = rows[0].split(';');
  const data = rows.slice(1).filter((row) => !row.startsWith('*'));
  return {
    text: rows.map((row) => row.replace(/^\*/, '')).join('\n'),
    fields: Object.fromEntries(names.map((name) => [name, 'text'])),
    data: data.map((row) => row.split(';').map((cell) => cell || null))
  };
}

test.each([
  'name;n;sum / Болт;1;1,5 / Гайка;2;2,5 / *Итого с НДС:;3;4,0',
  'name;sum / Болт;100 / Гайка;200 / *Всего к оплате:;360',
  'name;sum / Болт;100 / *Итого с НДС;120',
  'name;unit;sum / Болт;руб.;100 / *Всего к оплате:;руб.;120',
  'no;name;unit;sum / 1;Болт;руб.;100 / *;Всего к оплате;руб.;120',
  'no;name;sum / 1;Болт;100 / 2;Гайка;20 / *;Итого:;120 / *;В том числе НДС;20 / *;Всего к оплате;120',
  'name;sum / Болт;100 / Гайка;20 / *Итого;120 / *В том числе НДС:;20',
  'day;name;sum / 01.03.2025;a;1,5 / 02.03.2025;b;2,25 / *;;3,75',
  'day;name;sum / *;;3,75 / 01.03.2025;a;1,5 / 02.03.2025;b;2,25',
  'sum;name / 1,234.50;a / (34.50);b / *1,200.00;',
  'id;sum / 1;1,000 / 2;500 / *;1,500',
  'id;name;sum / 11;a;5 / 12;b;6 / 17;c;7 / *3;;18',
  'name;rate;sum / a;2;33,33 / b;3;33,33 / c;4;33,33 / *;3;100,01',
  'name;sum / a;5 / *;5 / b;1 / c;2 / *;3 / d;4 / e;7 / *;11 / *;19',
  'name;note;sum / a;x;5 / b;;6 / *;;11 / c;y;1 / d;z;9 / e;;4 / f;w;3 / g;v;1 / *;;18',
  'name;sum / Alfa;1 / Alfa;2 / *Alfa Total;3 / Beta;5 / *Beta Total;5 / *Grand Total;8',
  'client;doc;sum / Alfa;a;1 / Alfa;b;2 / *Alfa;Итого;3 / Beta;c;5 / *Beta;Итого;5',
  'name;day;sum / *Alfa;;3 / a;01.03.2025;1 / b;02.03.2025;2 / *Beta;;5 / c;03.03.2025;5 / *;;8',
  'day;name;sum / 01.03.2025;a;1 / 02.03.2025;b;2 / 03.03.2025;c;4 / *;Обороты за период;7',
  'client;sum / Alfa;100 / ;200 / ;50 / Beta;5 / *;355',
  'name;sum / a;120,5 / b;33 / c;18,25 / *Summe;171,75',
  'no;name;sum / 1;a;100,5 / *;;100,5',
  'no;name;unit;sum / 1;a;RUB;100,5 / 2;b;RUB;200,25 / *;;RUB;300,75',
  'no;name;sum / 1;a;100 / 2;b;200 / 3;c;50 / *;;350 / *;;70 / *;;420',
  'day;name;sum / 01.03.2025;a;1 / 02.03.2025;b;2 / 03.03.2025;c;4 / *;Обороты за период;7 / *;Сальдо на конец;17',
  'day;name;sum / *;Сальдо на начало;10 / 01.03.2025;a;1 / 02.03.2025;b;2 / 03.03.2025;c;4 / *;Обороты;7 / *;Сальдо;17',
  'name;sum / a;120,5 / b;33 / c;18,25 / *Сумма;171,75 / Директор Иванов;',
  'name;sum / a;100 / b;200 / *Сумма;300',
  'name;sum / a;1 / b;2 / *Сумма;3 / c;4 / d;5 / *Сумма;9',
  'name;sum / a;1250,40 / b;310,25 / *Razem;1560,65',
  'name;sum / Total S.A.;7 / Итого-Сервис;2 / *Итого;9'
])('the totals are asked about, and can be left out: %s', async (lines) => {
  const { text, fields, data } = sheet(lines);
  expect(await read('csv', text, fields)).toContain('looks like a total');
  expect(await read('csv', text, fields, { totals: 'skip' })).toEqual(data);
  expect(await read('csv', text, fields, { totals: 'keep' })).toHaveLength(text.split('\n').length - 1);
});

test.each([
  'name;sum / a;100 / b;200 / c;300',
  'name;sum / a;1250,40 / b;310,25 / c;1560,65 / d;7',
  'name;sum / Сумма по договору;100 / Сумма аванса;30 / Пени;5',
  'name;sum / a;10 / b;20 / c;30 / d;60',
  'day;name;sum / 01.03.2025;a;1,5 / 02.03.2025;b;2,25 / 03.03.2025;;3,75',
  'name;note;sum / a;x;1 / b;y;2 / c;;3',
  'id;name;sum / 1;a;1 / 2;b;2 / 3;;3',
  'id;name;sum / 10;a;1 / 25;b;2 / 31;;3',
  'name;sum / a;1 / b;2 / Итого-Сервис;3',
  'name;sum / a;1 / b;2 / ООО "Итого";3',
  'name;sum / Shell;100 / Total S.A.;100',
  'name;sum / Shell;1 / Всего понемногу;7 / Total S.A.;5',
  'name;note;sum / Shell;;1 / BP;x;4 / Eni;y;4 / Total S.A.;;7',
  'day;name;sum / 01.03.2025;Shell;1 / 02.03.2025;BP;2 / 03.03.2025;Total S.A.;3',
  'day;purpose;sum / 01.03.2025;Аренда;1 / 02.03.2025;Итого по счёту 15;7',
  'client;sum / Alfa;100 / ;200 / ;300 / Beta;5 / ;7 / Gamma;1',
  'client;sum / Alfa;100 / ;100 / Beta;5 / ;5',
  'name;debit;credit / a;;1 / b;5; / c;;2 / d;6; / e;;3',
  'day;name;sum / 01.03.2025;a;1,5 / 02.03.2025;b;2,25 / ;;9',
  'name;sum / a;500 / b;-300 / c;400 / d;-700 / e;300 / f;200',
  'name;note;sum / a;;1 / b;x;4 / Всего понемногу;;7 / c;y;4',
  'client;sum / Alfa;100 / ;100',
  'day;name;sum / 01.03.2025;a;100,25 / ;b;100,25',
  'day;name;sum / 01.03.2025;a;100 / 02.03.2025;b;200 / ;c;300',
  'client;sum / Alfa;1 / Beta;2 / Gamma;4 / Delta;5 / ;3 / ;15 / ;2',
  'name;sum / a;0 / b;0 / ;0'
])('rows that only look like totals are data: %s', async (lines) => {
  const { text, fields, data } = sheet(lines);
  expect(await read('csv', text, fields)).toEqual(data);
  expect(await read('csv', text, fields, { totals: 'skip' })).toEqual(data);
});

test('wherever a ledger’s subtotals stand, and whatever their label, its rows alone are read', () => {
  const amounts = fc.array(fc.integer({ min: 1, max: 999_999 }), { minLength: 3, maxLength: 6 });
  const layout = fc.record({
    groups: fc.array(amounts, { minLength: 1, maxLength: 4 }),
    label: fc.constantFrom('', 'Итого с НДС', 'Оборот:', 'Alfa'),
    above: fc.boolean(),
    grand: fc.boolean()
  });
  return fc.assert(
    fc.asyncProperty(layout, async ({ groups, label, above, grand }) => {
      const total = (cents) => `${label};;${cents.reduce((a, b) => a + b) / 100}`;
      const lines = groups.flatMap((cents) => {
        const rows = cents.map((each) => `a;01.03.2025;${each / 100}`);
        return above ? [total(cents), ...rows] : [...rows, total(cents)];
      });
      const text = ['name;day;sum', ...lines, ...(grand ? [total(groups.flat())] : [])].join('\n');
      const rows = await read('csv', text, { sum: 'decimal' }, { totals: 'skip' });
      expect(rows).toEqual(groups.flat().map((cents) => [String(cents / 100)]));
    }),
    { seed: 14, numRuns: 60 }
  );
});

test('the run’s log quotes the rows that were left out', async () => {
  const cells = [
    { id: 'source', kind: 'file' },
    { id: 'rows', kind: 'extract', format: 'csv', totals: 'skip', fields: { sum: 'decimal' } }
  ];
  const log = [];
  const onLog = ({ message }) => log.push(formatMessage(message, 'en'));
  await runNotebook(notebook(cells), { files: { source: 'name;sum\na;1\nb;2\n;3' }, onLog });
  expect(log).toContain('Left out 1 row of totals: 3');
});

const FIELDS = { name: 'text', sum: 'decimal' };
const book = (...rows) => workbook({ S: [['name', 'sum'], ...rows] });

test('outline groups with totals are asked about, and give their names to the innermost rows', async () => {
  const file = book(
    ['Alfa', 10],
    level(1, 'Lease', 3),
    level(2, 'Invoice 1', 1),
    level(2, 'Invoice 2', 2),
    level(1, 'Invoice 3', 7),
    ['Beta', 5],
    ['Итого', 15]
  );
  expect(await read('xlsx', file, FIELDS)).toContain('row 2: “Alfa | 10” is the total of a group');
  const fields = { client: { path: '#group1' }, deal: { path: '#group2' }, ...FIELDS };
  expect(await read('xlsx', file, fields, { totals: 'skip' })).toEqual([
    ['Alfa', 'Lease', 'Invoice 1', '1'],
    ['Alfa', 'Lease', 'Invoice 2', '2'],
    ['Alfa', null, 'Invoice 3', '7'],
    [null, null, 'Beta', '5']
  ]);
  expect(await read('xlsx', file, { x: { path: '#group3' } }, { totals: 'skip' })).toContain('no column #group3');
});

test('a group’s total can be below it, and its rows can be just indented', async () => {
  const fields = { group: { path: '#group1' }, sum: 'decimal' };
  const indented = (code) => number(code, 'indented');
  for (const file of [
    book(level(1, 'a', 1), level(1, 'b', 2), ['Alfa', 3], level(1, 'c', 5), ['Beta', 5]),
    book(['Alfa', 3], [indented(71), 1], [indented(72), 2], ['Beta', 5], [indented(73), 5])
  ])
    expect((await read('xlsx', file, fields, { totals: 'skip' })).join(' ')).toBe('Alfa,1 Alfa,2 Beta,5');
});

test('rows that are grouped only to be folded away are all data', async () => {
  const file = book(['a', 9], level(1, 'b', 1), level(1, 'c', 2), ['d', 4]);
  expect(await read('xlsx', file, FIELDS)).toHaveLength(4);
});
