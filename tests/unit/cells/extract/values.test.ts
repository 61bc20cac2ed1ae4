import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ColumnReader } from '$lib/cells/extract/column-reader';
import { fieldChoice } from '$lib/cells/extract/inspect/field-choice';
import { suggestType } from '$lib/cells/extract/inspect/suggest';
import { decimal } from '$lib/core/values/decimal';
import { english, openEditor } from '../../../support/editor-session';
import { runNotebook } from '../../../support/harness';
import { notebook } from '../../../support/notebooks';
import { read } from './read';

/** The values of a column, with the words of its error in place of each that cannot be read. */
function column(field, texts, timeZone = 'Europe/Moscow') {
  const reader = new ColumnReader({ name: 'a', ...(typeof field === 'string' ? { type: field } : field) }, timeZone);
  reader.examine(texts, {});
  return texts.map((text) => {
    try {
      return reader.read(text);
    } catch (error) {
      return english(error.reason);
    }
  });
}

test.each([
  ['-9,13 € | 1 250,00€ | 0', '-9.13 1250 0'],
  ['-$9.13 | $-1.50 | ($2.50) | $ (1,250.00) | $0', '-9.13 -1.5 -2.5 -1250 0'],
  ['9,13 руб. | 5 ₽ | 7р. | 2 рубля | RUB 1 | (3,5 руб.) | 4- руб', '9.13 5 7 2 1 -3.5 -4'],
  ['1.250 € | 2,5 EUR', '1250 2.5'],
  ['21,00% | 16,5 % | -0,125% | 17,918%', '0.21 0.165 -0.00125 0.17918']
])('%s reads as %s', (texts, values) => expect(column('decimal', texts.split(' | ')).join(' ')).toBe(values));

test.each([
  [['9,13 €', '5,00 $'], '“9,13 €” and “5,00 $” are in different units'],
  [['5 %', '5 €'], 'are in different units'],
  [['5 $', '9,13'], '“5 $” has a currency, and “9,13” has none'],
  [['21%', '16,5'], '“21%” is a percentage, and “16,5” is not'],
  [['1.250 €'], 'can be read as a fraction or as thousands'],
  [['-$-5'], 'is not a number'],
  ...['5 тыс. руб.', '5 тыс.', '5 коп.', '5 kg', '5 KGM', '$5k', '5 руб. 10 коп.', '#N/A', '###'].map((text) => [
    [text],
    `“${text}” is not a number`
  ])
])('%j is refused', (texts, words) => expect(column('decimal', texts)[0]).toContain(words));

test('a stated currency may be left out, and no other may stand for it', () => {
  expect(column({ type: 'decimal', currency: 'RUB' }, ['5 руб.', '7', '1 €'])).toEqual([
    '5',
    '7',
    '“1 €” is not in the field’s currency, RUB.'
  ]);
  expect(() => column({ type: 'decimal', currency: 'kg' }, [])).toThrow('value.notCurrency');
});

test('an amount reads back as any locale writes it', () => {
  const locales = fc.constantFrom('en', 'de', 'ru', 'fr', 'pl', 'cs', 'nl', 'pt-BR', 'uk');
  const currencies = fc.constantFrom('USD', 'EUR', 'RUB', 'GBP', 'PLN', 'CZK', 'CHF', 'BRL', 'UAH');
  const signs = fc.constantFrom('standard', 'accounting');
  fc.assert(
    fc.property(fc.integer(), locales, currencies, signs, (cents, locale, currency, currencySign) => {
      const text = new Intl.NumberFormat(locale, { style: 'currency', currency, currencySign }).format(cents / 100);
      expect(column('decimal', [text])).toEqual([decimal(`${cents}e-2`)]);
    }),
    { seed: 17, numRuns: 400 }
  );
});

test('a second currency is found however late it comes, and neither is then read', async () => {
  const source = `n;a\n${'x;1,5 €\n'.repeat(5000)}y;2 $\n`;
  expect(await read('csv', source, { a: 'decimal' })).toContain('Line 2: a: “1,5 €” and “2 $”');
  const stray = `n;a\nx;2 $\n${'x;1,5\n'.repeat(7000)}`;
  expect(await read('csv', stray, { a: 'decimal' }, { rejects: { count: 1 } })).toHaveLength(7000);
});

test('a row that is set aside loses its column’s currency, and a replay takes off no other', () => {
  const kept = (texts) => {
    const reader = new ColumnReader({ name: 'a', type: 'decimal' }, 'UTC');
    reader.examine(texts, {});
    return reader.keptText(texts[0]);
  };
  expect([kept(['5 €', '7 €']), kept(['5 $', '7'])]).toEqual(['5', '5 $']);
  const replayed = new ColumnReader({ name: 'a', type: 'decimal' }, 'UTC');
  replayed.examine(['5 $'], { isExcerpt: true });
  expect(() => replayed.read('5 $')).toThrow('value.notNumber');
});

test('a total is found among amounts with a currency', async () => {
  const source = 'day;name;sum\n01.03.2025;a;1,5 руб.\n02.03.2025;b;2,25 руб.\n03.03.2025;c;н/д\n;;3,75 руб.';
  expect(await read('csv', source, { sum: 'decimal' })).toContain('Line 5: “3,75 руб.” looks like a total');
});

test('a mark for no value is empty among numbers and dates, and text among texts', () => {
  const marks = ['N/A', 'NA', 'n.a.', '.', '..', '-', '—', 'н/д', 'Нет данных', 'NaN', 'NULL'];
  for (const type of ['decimal', 'integer', 'date', 'datetime'])
    expect(column(type, marks)).toEqual(marks.map(() => null));
  expect(column('decimal', ['$ -', '$5'])).toEqual([null, '5']);
  expect(column('text', marks)).toEqual(marks);
});

test('a zero date is empty, whatever the pattern, and the days near it are not', () => {
  const zeros = ['0001-01-01T00:00:00', '0001-01-01T00:00:00.0000000+03:00', '0000-00-00 00:00:00', '00010101'];
  zeros.push('01.01.0001 0:00:00', '1/1/0001 12:00:00 AM', '.  .', '.  .     :  :', '/Date(-62135596800000)/');
  for (const field of ['date', 'datetime', { type: 'date', pattern: 'MM/yyyy' }])
    expect(column(field, zeros)).toEqual(zeros.map(() => null));
  expect(column('date', ['0001-01-02', '01.01.01', '1970-01-01'])).toEqual(['0001-01-02', '2001-01-01', '1970-01-01']);
});

test.each([
  ['31.12.24 | 15.01.99 | 31-Dec-24', '2024-12-31 1999-01-15 2024-12-31'],
  ['1/2/24 | 12/31/24', '2024-01-02 2024-12-31'],
  ['01.03.2025 г. | 01.03.25г | 1 марта 2025 года | 01.03.2025 г. 12:30', Array(4).fill('2025-03-01').join(' ')],
  ['/Date(1740787200000)/ | /Date(1740776400000)/ | /Date(1740873600000-0500)/', Array(3).fill('2025-03-01').join(' ')]
])('%s are the days %s', (texts, days) => expect(column('date', texts.split(' | ')).join(' ')).toBe(days));

test.each([
  ['24/12/31', 'either the first or the last number can be the year'],
  ['03/03/24', 'either number can be the month'],
  ['15.03.55', 'can be in either century'],
  ['1740787200', 'is not a date'],
  ['/Date(x)/', 'is not a date']
])('%s is not guessed', (text, words) => expect(column('date', [text])[0]).toContain(words));

test.each([
  [undefined, '/Date(1740787200123+0300)/', '2025-03-01T00:00:00.123Z'],
  [undefined, '2025-03-01T00:00:00.1234567895Z', '2025-03-01T00:00:00.12345679Z'],
  [undefined, '2024-12-31T23:59:59.999999999999Z', '2025-01-01T00:00:00Z'],
  ['unix', '1740787200.25', '2025-03-01T00:00:00.25Z'],
  ['unix', '-0.5', '1969-12-31T23:59:59.5Z'],
  ['unix', '1740787200000', '“1740787200000” is not a date with the pattern unix.'],
  ['unix-ms', '1740787200001', '2025-03-01T00:00:00.001Z'],
  ['excel', '45717,52083', '2025-03-01T09:30:00Z'],
  ['excel', '60', '“60” is not a date with the pattern excel.'],
  ['excel-1904', '44255.5', '2025-03-01T09:00:00Z']
])('by the pattern %s, %s is %s', (pattern, text, instant) =>
  expect(column({ type: 'datetime', pattern }, [text])).toEqual([instant])
);

test('west of Greenwich a plain day stays, and an instant is in the day of the zone', () => {
  const day = (pattern, text) => column({ type: 'date', pattern }, [text], 'America/New_York')[0];
  expect([day(undefined, '/Date(1740787200000)/'), day('excel', '45717.99'), day('unix', '1740787260')]).toEqual([
    '2025-03-01',
    '2025-03-01',
    '2025-02-28'
  ]);
});

test.each([
  ['a', ['9,13 €', '0', 'N/A'], 'decimal'],
  ['a', ['21%', '5%'], 'decimal'],
  ['a', ['1', 'n/a'], 'integer'],
  ['a', ['9 €', '5 $'], 'text'],
  ['a', ['9 €', '5'], 'text'],
  ['a', ['AMD64'], 'text'],
  ['a', ['NA', '-'], 'text'],
  ['a', ['01.03.2025 г.', '—', '01.01.0001 0:00:00'], 'date'],
  ['a', ['/Date(1740787200000)/'], 'date'],
  ['a', ['/Date(1740787260000)/'], 'datetime'],
  ['Дата оплаты', ['45717'], 'date'],
  ['created_at', ['1740787200'], 'datetime'],
  ['amount', ['45717', '1740787200'], 'integer']
])('%s with %j suggests %s', (name, texts, type) => expect(suggestType(name, texts)).toBe(type));

test.each([
  ['date', ['45717'], 'pattern', 'excel 2025-03-01, excel-1904 2029-03-02'],
  ['datetime', [{ kind: 'number', text: '1740787200' }], 'pattern', 'unix 2025-03-01 00:00:00 (UTC)'],
  ['date', ['24/12/31'], 'pattern', 'd/M/yy 2031-12-24, yy/M/d 2024-12-31'],
  ['date', ['15.03.55'], 'pattern', 'd.M.yy 2055-03-15, d.M.yy[1930] 1955-03-15'],
  ['decimal', ['N/A', '1,250 €'], 'decimalMark', '. 1250, , 1.25'],
  ['decimal', ['7', '5 руб.'], 'currency', 'руб. 5'],
  ['decimal', ['7 €', '5 $'], 'type', 'text 7 €'],
  ['integer', ['7', '5,5'], 'type', 'decimal 5.5']
])('a %s field with %j asks for its %s', (type, raws, key, answers) => {
  const choice = fieldChoice({ name: 'a', type }, raws, true, 'UTC');
  expect([choice.key, choice.options.map(({ value, preview }) => `${value} ${preview}`).join(', ')]).toEqual([
    key,
    answers
  ]);
});

test('the log and the cell’s output count what was dropped or read as empty', async () => {
  const source = 'a;b;c\n1,250 €;5%;x\nN/A;—;x\n2,5 €;7%;x\nИтого;;\n';
  const cells = [
    { id: 'source', kind: 'file' },
    { id: 'rows', kind: 'extract', format: 'csv', totals: 'skip', fields: { a: 'decimal', b: 'decimal' } }
  ];
  const notes = [
    'Left out 1 row of totals: Итого',
    'a: 1 value was read as empty: N/A',
    'a: “€” was taken off 2 amounts',
    'b: 1 value was read as empty: —',
    'b: 2 percentages were divided by 100'
  ];
  const log = [];
  await runNotebook(notebook(cells), { files: { source }, onLog: ({ message }) => log.push(english(message)) });
  expect(log).toEqual(expect.arrayContaining(notes));
  const editor = await openEditor(notebook(cells));
  await editor.give('source', source);
  expect((await editor.cell('rows')).trace.notes.map(english)).toEqual(notes);
});
