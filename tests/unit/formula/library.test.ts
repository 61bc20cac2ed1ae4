import { expect, test } from 'vitest';
import { compileFormula } from '$lib/formula/formula';
import { EMPTY_LIBRARY } from '$lib/core/types/library';
import { failureOf, newWorkspace, NOW } from '../../support/harness';

const workspace = await newWorkspace();
await workspace.open(['CurrencyRate']);
const libraryOf = (formulas) => ({
  ...EMPTY_LIBRARY,
  formulas: Object.entries(formulas).map(([id, formula]) => ({ id, formula }))
});

function compile(source, shared, carried = {}, more = {}) {
  const { types } = workspace;
  return compileFormula(source, {
    tables: { types, library: libraryOf(shared), table: (id) => workspace.table(id) },
    library: libraryOf(carried),
    timeZone: 'UTC',
    now: () => NOW,
    fields: [{ name: 'price', type: 'decimal' }],
    attributes: [{ name: 'VAT', type: 'decimal' }],
    ...more
  });
}
const value = (...args) => compile(...args).evaluate(['10'], { VAT: '0.2' });

test('a library formula reads the caller’s row and parameters, and keeps its variables to itself', () => {
  const shared = { GROSS: 'var x = 1 + attr("VAT"); return price * x' };
  expect(value('var x = 5; formula("GROSS") + x', shared)).toBe('17');
  expect(compile('formula("GROSS")', shared)).toMatchObject({ fields: new Set(['price']), reads: new Set(['VAT']) });
});

test('the tables that it needs are the caller’s', () =>
  expect(compile('formula("A")', { A: 'exists("Currency", "USD")' }).tables).toEqual(new Set(['Currency'])));

test('what a notebook carries comes before the workspace’s library, at any depth', () =>
  expect(value('formula("A")', { A: 'formula("B")', B: '1' }, { B: '2' })).toBe('2'));

test('it gives its value in a set cell, and cannot itself set a parameter', async () => {
  const parameters = { VAT: '0' };
  compile('attr("VAT", formula("A"))', { A: '0.1' }, {}, { writable: true }).evaluate([], parameters);
  expect(parameters.VAT).toBe('0.1');
  const setting = () => compile('formula("A")', { A: 'attr("VAT", 1)' }, {}, { writable: true });
  expect(await failureOf(setting)).toContain('Only a set cell');
});

test.each([
  [{ B: '1' }, 'The library has no formula “A”. It has: B.'],
  [{ A: 'formula("B")', B: 'formula("A")' }, 'in a circle: A → B → A.'],
  [{ A: 'cost' }, 'Library formula A: There is no field “cost”.'],
  [{ A: '1 / (price - 10)' }, 'Library formula A: Division by zero.']
])('calling A in %j is an error', async (shared, words) =>
  expect(await failureOf(() => value('formula("A")', shared))).toContain(words)
);

test('formulas that multiply their calls are refused', async () => {
  const calls = (n) => Array(9).fill(`formula("F${n}")`).join(' + ');
  const shared = { ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6, 7].map((n) => [`F${n}`, calls(n + 1)])), F8: '1' };
  expect(await failureOf(() => value('formula("F0")', shared))).toContain('may make 1,000 calls');
});

test.each([
  ['exists("Currency", "USD")', true],
  ['exists("Currency", "XXX")', false],
  ['exists("Currency", null)', false],
  ['exists("CurrencyRate", "XXX", "RUB", "2024-01-01")', false],
  ['attrOf(dict("Currency", "USD"), "number") + 1', '841'],
  ['oneOf(price, 5, 10.0)', true],
  ['oneOf(date("2024-01-02"), "2024-01-01")', false],
  ['splitPart("a;b;c", ";", 2)', 'b'],
  ['splitPart("a;b;c", ";", 4)', null],
  ['quarter("2024-12-31")', '4'],
  ['concat(hour(now()), ":", minute(now()))', '22:50']
])('%s gives %j', (source, result) => expect(value(source, {})).toBe(result));
