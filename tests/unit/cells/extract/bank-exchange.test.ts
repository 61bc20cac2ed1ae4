import { expect, test } from 'vitest';
import { read } from './read';

const payment = (amount, ...more) => [
  'СекцияДокумент=Платежное поручение',
  'Дата=01.03.2025',
  `Сумма=${amount}`,
  ...more,
  'КонецДокумента'
];
const LINES = [
  ...['1CClientBankExchange', 'ВерсияФормата=1.03', 'Кодировка=Windows', 'РасчСчет=40702810000000000001'],
  ...['СекцияРасчСчет', 'НачальныйОстаток=100.00', 'КонечныйОстаток=114.23', 'КонецРасчСчет'],
  ...payment('9.13', 'НазначениеПлатежа=НДС=0,', 'счёт 7'),
  ...payment('5.10'),
  'КонецФайла'
];
const text = (lines) => `${lines.join('\r\n')}\r\n`;
const documents = (source, fields = { Сумма: 'decimal' }) => read('1c', source, fields, { rows: '//СекцияДокумент' });

function encoded(source, label) {
  const page = new TextDecoder(label).decode(Uint8Array.from(Array(256).keys()));
  return label === 'utf-8' ? Buffer.from(source) : Buffer.from([...source].map((letter) => page.indexOf(letter)));
}

test.each(['windows-1251', 'ibm866', 'utf-8'])(
  'a statement in %s gives its documents, whatever encoding it names',
  async (label) => {
    const fields = {
      kind: { path: '@Вид' },
      account: { path: '../РасчСчет' },
      Дата: 'date',
      Сумма: 'decimal',
      НазначениеПлатежа: 'text'
    };
    const shared = ['Платежное поручение', '40702810000000000001', '2025-03-01'];
    expect(await documents(encoded(text(LINES), label), fields)).toEqual([
      [...shared, '9.13', 'НДС=0,\nсчёт 7'],
      [...shared, '5.1', null]
    ]);
  }
);

test('its balances are rows too', async () =>
  expect(await read('1c', text(LINES), { КонечныйОстаток: 'decimal' }, { rows: '//СекцияРасчСчет' })).toEqual([
    ['114.23']
  ]));

test('a long statement is read a window at a time', async () => {
  const payments = Array.from({ length: 3000 }, (_, at) => payment(at, `НазначениеПлатежа=${'я'.repeat(150)}`));
  const rows = await documents(text([...LINES.slice(0, 4), ...payments.flat(), 'КонецФайла']));
  expect(rows.map(([amount]) => Number(amount))).toEqual([...payments.keys()]);
});

test.each([
  [LINES.slice(0, -1), 'cut off'],
  [LINES.toSpliced(13, 1), 'Line 14: “СекцияДокумент=Платежное поручение” is out of place'],
  [LINES.toSpliced(8, 1), 'Line 12: “счёт 7” is not of the form'],
  [LINES.toSpliced(14, 1), 'Line 17: “КонецДокумента” is out of place'],
  [LINES.toSpliced(10, 1), 'has no line Сумма'],
  [[...LINES, ...LINES], 'the file has already ended'],
  [['<html>Log in'], 'not a bank statement for 1C']
])('statement %# is refused with its cause', async (lines, words) =>
  expect(await documents(text(lines))).toContain(words)
);
