import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dictionary } from '$lib/messages/dictionary';
import { LANGUAGES, message } from '$lib/messages/message';
import { CODE_OF_KEY } from '$lib/messages/renamed-keys';
import { formatMessage } from '$lib/messages/wording';

/** A line for each code that a released build could store or send: the code, then the names of its values. */
const RELEASED = readFileSync('tests/support/released-codes.txt', 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(' '));

// To rename a key, add it to renamed-keys.ts. A wording that nothing says any more stays in the dictionary.
test.each(LANGUAGES)(
  'every message that a release could store is still worded, with all its values, in %s',
  (language) => {
    const wrong = RELEASED.filter(([code, ...names]) => {
      const values = Object.fromEntries(names.map((name, at) => [name, 701 + at]));
      const key = Object.keys(CODE_OF_KEY).find((key) => CODE_OF_KEY[key] === code) ?? code;
      const wording = dictionary[key]?.[LANGUAGES.indexOf(language)];
      const needed = new Set([...(wording ?? '').matchAll(/\{(\w+)/g)].map(([, name]) => name));
      return !wording || [...needed].sort().join() !== names.join() || !formatMessage({ code, values }, language);
    });
    expect(wrong).toEqual([]);
  }
);

test('a renamed key still makes the code that was stored', () => {
  const made = message('run.verbatim', { text: 'No orders' });
  expect(made).toEqual({ code: 'run.said', values: { text: 'No orders' } });
  expect(formatMessage(made, 'en')).toBe('No orders');
});

test('the code of a renamed key belongs to no other wording', () => {
  for (const [key, code] of Object.entries(CODE_OF_KEY))
    expect([key in dictionary, code in dictionary]).toEqual([true, false]);
});
