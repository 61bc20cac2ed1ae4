import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decimal } from '$lib/core/values/decimal';
import { numberReader } from '$lib/core/values/read-number';
import { failureOf } from '../../support/harness';

const read = (...column) => column.map(numberReader(column));

test.each([
  ['81,1291', '81.1291'],
  ['17.918', '17.918'],
  ['0,918', '0.918'],
  ['1234,567', '1234.567'],
  ['5,88E-05', '0.0000588'],
  ['1,234.5', '1234.5'],
  ['1.234,5', '1234.5'],
  ['1,234,567', '1234567'],
  ['1\u00a0234,567', '1234.567'],
  ['1’234.5', '1234.5'],
  ['\u221212', '-12'],
  ['+12', '12']
])('%s reads as %s', (text, value) => expect(read(text)).toEqual([value]));

test.each(['abc', '-', '.', '1,23,4', '12 34', '1.2.3', '0x10', 'NaN', '5%', '+-1', '1e'])(
  '%s is not a number',
  async (text) => expect(await failureOf(() => read(text))).toBe(`“${text}” is not a number.`)
);

test('a value with two readings follows its column', () => {
  expect(read('17,918', '2,5')).toEqual(['17.918', '2.5']);
  expect(read('17,918', '2.5')).toEqual(['17918', '2.5']);
  expect(read('17.918', '1.234,5')).toEqual(['17918', '1234.5']);
});

test('a value that its column leaves open is an error that names decimalMark', async () => {
  for (const others of [[], ['5', '1,000'], ['2,5', '2.5']]) {
    expect(await failureOf(() => read('17,918', ...others))).toBe(
      '“17,918” can be read as a fraction or as thousands. Say whether the field has a decimal point or a decimal comma (decimalMark).'
    );
  }
});

test('a stated mark settles a value, and refuses one written with the other', async () => {
  expect([numberReader([], ',')('17,918'), numberReader([], '.')('17,918')]).toEqual(['17.918', '17918']);
  expect(await failureOf(() => numberReader([], ',')('2.5'))).toBe('“2.5” is not a number with the decimal mark “,”.');
});

test('a number written for a locale reads back with that locale’s mark', () => {
  const locales = fc.constantFrom(['en', '.'], ['de', ','], ['ru', ','], ['fr', ','], ['de-CH', '.'], ['sv', ',']);
  fc.assert(
    fc.property(fc.integer(), fc.nat(6), locales, (digits, places, [locale, mark]) => {
      const value = decimal(`${digits}e-${places}`);
      const text = new Intl.NumberFormat(locale, { maximumFractionDigits: 6 }).format(Number(value));
      expect(numberReader([], mark)(text)).toBe(value);
      expect(read(value)).toEqual([value]);
    }),
    { seed: 3 }
  );
});

test('a bare number reads as it does with a plus sign, which takes the long way', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[0-2]{1,5}(\.[0-2]{1,6})?$/), (text) => {
      expect(read(text, '1,5')).toEqual(read(`+${text}`, '1,5'));
    }),
    { seed: 3, numRuns: 300 }
  );
});
