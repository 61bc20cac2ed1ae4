import Big from 'big.js';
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

test('numbers on both sides of the safe integers give what big.js gives', () => {
  const digits = fc.oneof(
    fc.constantFrom(0n, 1n, 100n),
    fc.bigInt(-1000n, 1000n),
    fc.bigInt(-(10n ** 9n), 10n ** 9n),
    fc.bigInt(-5n, 5n).map((near) => 2n ** 53n + near),
    fc.bigInt(0n, 120n).map((power) => 2n ** power),
    fc.bigInt(-(10n ** 40n), 10n ** 40n)
  );
  const exponents = fc.oneof(fc.integer({ min: -3, max: 0 }), fc.integer({ min: -60, max: 20 }));
  const numbers = fc.tuple(digits, exponents).map(([each, exponent]) => decimal(`${each}e${exponent}`));
  const Exact = Object.assign(Big(), { DP: 330, RM: Big.roundDown });
  const law = fc.property(numbers, numbers, fc.integer({ min: -2, max: 20 }), (a, b, places) => {
    const x = Exact(a);
    const [down, up] = a.startsWith('-') ? [Big.roundUp, Big.roundDown] : [Big.roundDown, Big.roundUp];
    const cut = b === '0' ? x : x.div(b);
    const expected = [
      ...[x.plus(b), x.minus(b), x.times(b)],
      ...[Big.roundHalfUp, Big.roundDown, down, up].map((mode) => x.round(places, mode)),
      b === '0' || cut.times(b).eq(a) ? cut : cut.prec(34, Big.roundHalfUp)
    ];
    expect([
      ...[add(a, b), subtract(a, b), multiply(a, b)],
      ...(['round', 'trunc', 'floor', 'ceil'] as const).map((rounding) => round(a, places, rounding)),
      b === '0' ? a : divide(a, b)
    ]).toEqual(expected.map((each) => decimal(each.toFixed())));
  });
  fc.assert(law, { seed: 1, numRuns: 1000 });
});
