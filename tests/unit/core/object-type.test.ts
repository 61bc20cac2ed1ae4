import { expect, test } from 'vitest';
import { TypeCatalog } from '$lib/core/types/object-type';
import { failureOf } from '../../support/harness';

test('a child has its parent’s attributes, keys and checks before its own', () => {
  const types = new TypeCatalog([
    { id: 'Child', parent: 'Base', attributes: { b: { type: 'date' } }, checks: [{ formula: 'true', message: '2' }] },
    { id: 'Base', attributes: { a: { type: 'text' } }, keys: [['a']], checks: [{ formula: 'true', message: '1' }] }
  ]);
  expect(types.get('Child')).toMatchObject({
    starts: false,
    attributes: [
      { name: 'a', required: true },
      { name: 'b', required: false, future: true }
    ],
    keys: [['a']],
    order: ['a'],
    checks: [{ message: '1' }, { message: '2' }]
  });
});

test('a descendant of Run is a start type, and no table', async () => {
  const types = new TypeCatalog([
    { id: 'A', parent: 'Run' },
    { id: 'B', parent: 'A' }
  ]);
  expect(types.tables.map(({ id }) => id)).toEqual(['Currency', 'CurrencyRate']);
  expect(await failureOf(() => types.table('B'))).toContain('B is a start type');
});

test('every attribute of CurrencyRate is required', () => {
  expect(new TypeCatalog().get('CurrencyRate').attributes.filter(({ required }) => !required)).toEqual([]);
});

test.each([
  [{ id: 'Currency' }, 'Currency is a system type'],
  [{ id: 'A', parent: 'A' }, 'The type A is its own ancestor.'],
  [{ id: 'A', parent: 'Nobody' }, 'There is no type or table “Nobody”.'],
  [{ id: 'A', parent: 'Currency', attributes: { code: { type: 'text' } } }, 'A already inherits the attribute “code”.'],
  [{ id: 'A', keys: [['x']] }, 'A has no attribute “x”.'],
  [{ id: 'A', attributes: { up: { type: 'reference', to: 'A' } } }, 'A has no key'],
  [{ id: 'A', attributes: { up: { type: 'reference', to: 'A' } }, keys: [['up']] }, 'The main key of A refers back']
])('the definition %j is refused', async (definition, words) =>
  expect(await failureOf(() => new TypeCatalog([definition]))).toContain(words)
);
