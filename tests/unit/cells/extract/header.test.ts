import { expect, test } from 'vitest';
import { workbook } from '../../../support/workbook';
import { read } from './read';

const NUMBERED = { a: { path: '#1' }, b: { path: '#2' } };
const firsts = async (source, options?) => {
  const rows = await read('csv', source, NUMBERED, options);
  return typeof rows === 'string' ? rows : rows.map(([first]) => first).join();
};

test.each([
  ['headings over figures', 'name;sum\nx;1\ny;2'],
  ['a heading that is a field’s name', 'A;weight\nx;1\ny;2'],
  ['a usual heading with its unit', 'Клиент;Сумма, руб.\nx;1\ny;2'],
  ['no headings, and dates', 'x;01.03.2025\ny;02.03.2025'],
  ['a title and no headings', 'Statement\nx;01.03.2025\ny;02.03.2025'],
  ['a title with fewer cells', 'Report;;March\nname;sum;note\nx;1;\ny;2;'],
  ['a title with a date', 'Printed;01.03.2025\nname;sum\nx;1\ny;2'],
  ['titles with colons', 'Client:;Alfa\nAccount:;main\nname;sum\nx;1\ny;2'],
  ['a title above an empty line', 'Report;March\n\nname;sum\nx;1\ny;2'],
  ['a heading that is missing', 'name;;sum\nx;a;1\ny;b;2'],
  ['an empty line below the headings', 'name;sum\n\nx;1\ny;2']
])('columns picked by number have all their rows, with %s', async (_, source) =>
  expect(await firsts(source)).toBe('x,y')
);

test.each([
  ['x;Moscow\ny;Tver', 0],
  ['x;100\ny;200', 0],
  ['x,n/a\ny,200', 0],
  ['x;no price;pending\ny;200;01.03.2025', 0],
  ['name;weight\nx;1\ny;2', 1],
  ['name;2024\nx;100\ny;200', 1],
  ['name;city\nx;Moscow\ny;Tver', 1],
  ['Report;;March\nname;note;sum\nx;a;1\ny;b;2', 2],
  ['name;sum\nx;pending\ny;2', 1],
  ['Report;March\nname;sum\nx;1\ny;2', 2]
])('where %j does not show its headings, the cell asks', async (source, header) => {
  expect(await firsts(source)).toMatch(/^Line 1: .* could be the headings or a row of data/);
  expect(await firsts(source, { header })).toBe('x,y');
});

test('a first row with empty cells is not taken for a title', async () => {
  const source = 'x;\ny;01.03.2025\nz;02.03.2025';
  expect(await firsts(source)).toMatch(/^Line 1: .* could be the headings or a row of data/);
  expect(await firsts(source, { header: 0 })).toBe('x,y,z');
});

test('a workbook with no headings keeps a first row that has empty cells', async () => {
  const rows = [['x', '01.03.2025'], ...['y', 'z'].map((name) => [name, '02.03.2025', 'paid', 'cash', 5])];
  expect(await read('xlsx', workbook({ S: rows }), { a: { path: '#1' } })).toEqual([['x'], ['y'], ['z']]);
});

test('a title that has a wanted heading in it is not the headings', async () => {
  expect(await read('csv', 'Client;Alfa;\nsum;day;Client\n1;01.03.2025;x', { Client: 'text' })).toEqual([['x']]);
  expect(await read('csv', 'name;2024\nx;100', { name: 'text', sum: { path: '#2' } })).toEqual([['x', '100']]);
});
