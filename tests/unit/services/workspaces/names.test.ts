import { expect, test } from 'vitest';
import { freeWorkspaceName, isNameTaken } from '$lib/services/workspaces/names';

const ALL = [
  { id: 'sample', name: 'Playground', sample: true },
  { id: 'w1', name: 'Sales', sample: false }
];

test('no workspace can take another’s name, nor one that the first two have in either language', () => {
  const names = ['Sample', 'sample', 'Демо', 'My  data', 'Мои данные', 'SALES', 'Samples', 'Sample 2'];
  expect(names.filter((name) => !isNameTaken(name, ALL))).toEqual(['Samples', 'Sample 2']);
});

test('a workspace can keep its own name, and the sample can go back to its first', () => {
  expect([isNameTaken('sales', ALL, 'w1'), isNameTaken('Sample', ALL, 'sample')]).toEqual([false, false]);
  expect(isNameTaken('Sample', ALL, 'main')).toBe(true);
});

test('a restored workspace gets a number where its name is taken', () => {
  expect(['Демо', 'sales', 'Stock', ' '].map((name) => freeWorkspaceName(name, ALL))).toEqual([
    'Демо (2)',
    'sales (2)',
    'Stock',
    'Loadbook'
  ]);
});
