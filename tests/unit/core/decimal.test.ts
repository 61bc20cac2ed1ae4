import fc from 'fast-check';
import { expect, test } from 'vitest';
import { add, decimal, divide, multiply, remainder, round, subtract } from '$lib/core/values/decimal';
import { failureOf } from '../../support/harness';

const decimals = fc
  .tuple(fc.bigInt(-(10n ** 40n), 10n ** 40n), fc.integer({ min: -30, max: 10 }))
  .map(([digits, exponent]) => decimal(`${digits}e${exponent}`));

test.each([
  ['72.9370', '72.937'],
  ['007', '7'],
  ['.5', '0.5'],
  ['-0.00', '0'],
  ['4.63812E-05', '0.0000463812'],
  ['1e21', '1000000000000000000000'],
  ['9007199254740993', '9007199254740993']
])('%s is spelt %s', (text, spelt) => expect(decimal(text)).toBe(spelt));

test('a number too long to write out is refused', async () => {
  for (const text of ['1e999999999', '1e-400', '1'.repeat(401)])
    expect(await failureOf(() => decimal(text))).toBe('A number may have at most 400 digits.');
});

test('sums, products and remainders are exact', () => {
  expect([add('0.1', '0.2'), subtract('1', '0.9'), multiply('1.1', '1.1')]).toEqual(['0.3', '0.1', '1.21']);
  expect([remainder('-7', '3'), remainder('5.5', '2'), remainder('-6', '3')]).toEqual(['-1', '1.5', '0']);
});

test('a quotient with no end has 34 significant digits', () => {
  expect(divide('2', '3')).toBe(`0.${'6'.repeat(33)}7`);
  expect(divide('-1', '3000')).toBe(`-0.000${'3'.repeat(34)}`);
});

test('dividing a product by one factor gives the other', () => {
  fc.assert(
    fc.property(decimals, decimals, (a, b) => b === '0' || divide(multiply(a, b), b) === a),
    { seed: 1 }
  );
});

test('a quotient that ends is exact, however long', () => {
  fc.assert(
    fc.property(decimals, fc.bigInt(0n, 200n), fc.bigInt(0n, 20n), (a, twos, fives) => {
      const divisor = String(2n ** twos * 5n ** fives);
      expect(multiply(divide(a, divisor), divisor)).toBe(a);
    }),
    { seed: 2 }
  );
});

test('division by zero is an error', async () => {
  for (const operation of [divide, remainder])
    expect(await failureOf(() => operation('1', '0'))).toBe('Division by zero.');
});

test.each([
  ['round', '2.5', 0, '3'],
  ['round', '-2.5', 0, '-3'],
  ['round', '1.005', 2, '1.01'],
  ['round', '-0.4', 0, '0'],
  ['round', '1250', -2, '1300'],
  ['trunc', '-2.9', 0, '-2'],
  ['floor', '-0.001', 0, '-1'],
  ['floor', '2.9', 0, '2'],
  ['ceil', '3', -2, '100'],
  ['ceil', '0', -2, '0'],
  ['ceil', '-2.9', 0, '-2']
] as const)('%s of %s to %i places is %s', (kind, value, places, result) =>
  expect(round(value, places, kind)).toBe(result)
);
