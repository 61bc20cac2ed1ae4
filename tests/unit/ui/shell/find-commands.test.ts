import { expect, test } from 'vitest';
import { findCommands } from '$lib/ui/shell/find-commands';

const place = (name) => ({ label: `Go to ${name}`, name, run() {} });
const COMMANDS = [
  { label: 'Commands', keysOnly: true, run() {} },
  ...['Load currency rates', 'Currency rates by month', 'Currency rates'].map(place)
];
const found = (typed) => findCommands(COMMANDS, typed).map(({ name }) => name);

test('an exact name comes first, then one that begins so', () => {
  expect(found(' currency  RATES')).toEqual(['Currency rates', 'Currency rates by month', 'Load currency rates']);
});

test('with nothing typed the order is kept, and what is only a key is left out', () => {
  expect(found('')).toEqual(['Load currency rates', 'Currency rates by month', 'Currency rates']);
});
