import { expect, test } from 'vitest';
import { valueReader } from '$lib/core/values/read-value';
import { Typing } from '$lib/ui/forms/typing';

const DECIMAL = { type: 'decimal' };
const read = (language, text, field = DECIMAL) =>
  valueReader(
    field,
    'UTC'
  )(
    new Typing(
      () => language,
      () => 'UTC'
    ).entry(text, field)
  );

test.each(['80.845', '-0.001', '1500', '12345678901234567890.123'])('%s reads back as it is shown', (entry) => {
  const [russian, english] = ['ru', 'en'].map((language) =>
    new Typing(
      () => language,
      () => 'UTC'
    ).text(entry, DECIMAL)
  );
  expect([russian, english]).toEqual([entry.replace('.', ','), entry]);
  expect([read('ru', russian), read('en', english)]).toEqual([entry, entry]);
});

test.each([
  ['1,500', '1.5'],
  ['1.500', '1.5'],
  ['1 234,567', '1234.567'],
  ['1.234,5', '1234.5'],
  ['1.234.567', '1234567']
])('%s, typed key by key in Russian, stays as typed and is %s', (text, value) => {
  const typing = new Typing(
    () => 'ru',
    () => 'UTC'
  );
  const shown = [...text].reduce((before, key) => typing.text(typing.entry(before + key, DECIMAL), DECIMAL), '');
  expect([shown, read('ru', shown)]).toEqual([text, value]);
});

test('a comma that may part thousands is refused in English and in a whole number, and text keeps its own', () => {
  expect(() => read('en', '1,500')).toThrow();
  expect(() => read('ru', '1,000', { type: 'integer' })).toThrow();
  expect(read('ru', '1,5', { type: 'text' })).toBe('1,5');
});

test('a stored time is shown in the form’s zone, and reads back as the same instant', () => {
  const typing = new Typing(
    () => 'ru',
    () => 'Europe/Berlin'
  );
  const twice = ['2025-10-26T00:30:00Z', '2025-10-26T01:30:00Z'];
  const shown = twice.map((entry) => typing.text(entry, { type: 'datetime' }));
  expect(shown).toEqual(['26.10.2025 02:30:00', '26.10.2025 02:30:00+01:00']);
  expect(shown.map(valueReader({ type: 'datetime' }, 'Europe/Berlin'))).toEqual(twice);
});
