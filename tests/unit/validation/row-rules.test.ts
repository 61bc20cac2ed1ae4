import { expect, test } from 'vitest';
import { Highlights } from '$lib/validation/highlights';
import { RowRules } from '$lib/validation/row-rules';
import { EMPTY_LIBRARY } from '$lib/core/types/library';
import { TypeCatalog } from '$lib/core/types/object-type';
import { failureOf, NOW } from '../../support/harness';

function rulesOf(definition) {
  const types = new TypeCatalog([{ id: 'T', attributes: { n: { type: 'integer' } }, ...definition }]);
  return new RowRules(types.get('T'), { tables: { types, library: EMPTY_LIBRARY }, timeZone: 'UTC', now: () => NOW });
}
const messages = (violations) => violations.map(({ message }) => message);
const checks = [
  { formula: 'n > 0', message: 'positive' },
  { formula: 'n < 10', message: 'small', advisory: true },
  { formula: 'n < 100', message: 'not huge', advisory: true }
];

test('an advisory check gives advice, and is never a violation', () => {
  const rules = rulesOf({ checks });
  expect(rules.violations(['500'])).toEqual([]);
  expect(messages(rules.advice(['500']))).toEqual(['small', 'not huge']);
  expect(messages(rules.violations(['0']))).toEqual(['positive']);
});

test('advisory checks can stop at the first failure', () =>
  expect(messages(rulesOf({ checks, stopAdvisory: true }).advice(['500']))).toEqual(['small']));

test('a parent’s attribute is switched off with the checks that read it, unless it is in a key', async () => {
  const child = (omit) => rulesOf({ parent: 'CurrencyRate', attributes: {}, omit }).type;
  expect(child(['nominal']).attributes.map(({ name }) => name)).not.toContain('nominal');
  expect(child(['nominal']).checks.map(({ formula }) => formula)).toEqual([
    'attr("rate") > 0',
    'attr("quoted") > 0',
    expect.stringContaining('today')
  ]);
  expect(await failureOf(() => child(['base']))).toContain('is in a key of its parent');
});

test.each([
  ['if (attr("n") > 1) { color("#D32F2F") }', { n: '#d32f2f' }],
  ['if (n > 5) { color("#d32f2f") }', {}],
  ['"red; background: url(x)"', {}],
  ['1 / (n - 2) > 0 ? "#fff" : "#000"', {}]
])('the highlight %s gives %j', (highlight, colors) =>
  expect(new Highlights(rulesOf({}), { id: 'f', items: [{ attribute: 'n', highlight }] }).colors(['2'])).toEqual(colors)
);
