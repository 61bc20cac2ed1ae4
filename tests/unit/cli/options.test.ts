import { expect, test } from 'vitest';
import { origin, pairs, readArguments, routes } from '../../../src/cli/options';
import { failureOf } from '../../support/harness';

const options = { set: { type: 'string', multiple: true }, to: { type: 'string' }, on: { type: 'boolean' } } as const;

test('an option takes its value after a space or an equals sign', () => {
  const args = ['--set', 'A=-1', '--set=B=', '--to=-x', '--on'];
  expect({ ...readArguments({ args, options }).values }).toEqual({ set: ['A=-1', 'B='], to: '-x', on: true });
});

test.each([
  [['--too'], 'This command does not take “--too”. See loadbook --help.'],
  [['--constructor'], 'This command does not take “--constructor”. See loadbook --help.'],
  [['stray'], 'This command does not take “stray”. See loadbook --help.'],
  [['--to'], '--to needs a value. See loadbook --help.'],
  [['--to='], '--to needs a value. See loadbook --help.'],
  [['--to', '--on'], '--to needs a value. See loadbook --help.'],
  [['--to', 'a', '--to', 'b'], 'Give --to only once.'],
  [['--on=false'], '--on takes no value.']
])('%j is refused', async (args, words) => {
  expect(await failureOf(() => readArguments({ args, options }))).toBe(words);
});

test('a pair splits at its first equals sign, and names each thing once', async () => {
  const read = (...values) => pairs('--set', 'NAME=VALUE', values);
  expect(Object.fromEntries(read('A=b=c', 'B='))).toEqual({ A: 'b=c', B: '' });
  expect(await failureOf(() => read('A'))).toBe('--set takes NAME=VALUE, not “A”.');
  expect(await failureOf(() => read('A=1', 'A=2'))).toBe('--set gives A twice. Give it once for each run.');
});

test('an origin is put in one spelling, so a route cannot be given twice in two', async () => {
  expect(origin('HTTPS://A.test:443/')).toBe('https://a.test');
  expect(await failureOf(() => routes(['https://a.test=http://b.test', 'https://A.test/=http://c.test']))).toBe(
    '--route gives https://a.test twice. Give it once for each run.'
  );
});

test.each(['a.test', '*', 'https://*.a.test', 'https://a.test/path', 'https://me@a.test', 'ssh://a.test'])(
  '%s is not an origin',
  async (value) => {
    expect(await failureOf(() => origin(value))).toMatch(`“${value}” is not an origin.`);
  }
);
