import Big from 'big.js';
import { excerpt } from '$lib/messages/message';
import { fail } from '../error';

/** Written out in full, a number has at most this many digits. It keeps `1e999999999` from filling the memory. */
export const MAX_DIGITS = 400;
const QUOTIENT_DIGITS = 34;
const Decimal = Big();
Decimal.RM = Decimal.roundDown;

/** The one spelling of a number given as `-12.50`, `.5` or `4.6E-05`. */
export function decimal(text: string): string {
  if (text.length > 2 * MAX_DIGITS) fail('value.tooManyDigits', { limit: MAX_DIGITS });
  if (!/^-?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text)) fail('value.notNumber', { value: excerpt(text) });
  return spell(Decimal(text));
}

export function wholeNumber(value: string): string {
  return value.includes('.') ? fail('value.notInteger', { value }) : value;
}

export const add = (a: string, b: string): string => spell(Decimal(a).plus(b));
export const subtract = (a: string, b: string): string => spell(Decimal(a).minus(b));
export const multiply = (a: string, b: string): string => spell(Decimal(a).times(b));

/** A number has one spelling, so its sign, the length of its whole part and then its digits give its exact order. */
export function compareDecimals(a: string, b: string): number {
  if (a === b) return 0;
  const negative = a[0] === '-';
  if (negative !== (b[0] === '-')) return negative ? -1 : 1;
  const longer = wholeLength(a) - wholeLength(b);
  return (longer === 0 ? a > b : longer > 0) === negative ? -1 : 1;
}

function wholeLength(number: string): number {
  const point = number.indexOf('.');
  return point < 0 ? number.length : point;
}

/** The remainder has the sign of `a`. */
export function remainder(a: string, b: string): string {
  return b === '0' ? fail('value.divisionByZero') : spell(Decimal(a).mod(b));
}

/** Exact where the quotient ends, else rounded to 34 significant digits. */
export function divide(a: string, b: string): string {
  if (b === '0') fail('value.divisionByZero');
  if (/^10*$/.test(b)) return b === '1' ? a : spell(Decimal(`${a}e-${b.length - 1}`));
  const [dividend, divisor] = [Decimal(a), Decimal(b)];
  // A quotient that ends is longest when the divisor is a power of 2, and then gains under 3 digits for each of its own.
  const digits = Math.max(QUOTIENT_DIGITS, dividend.c.length + 3 * divisor.c.length) + 2;
  Decimal.DP = Math.max(0, digits - dividend.e + divisor.e);
  const cut = dividend.div(divisor);
  return spell(cut.times(divisor).eq(dividend) ? cut : cut.prec(QUOTIENT_DIGITS, Decimal.roundHalfUp));
}

export type Rounding = 'round' | 'trunc' | 'floor' | 'ceil';

/** `round` goes half away from zero. Negative `places` round to tens, hundreds and so on. */
export function round(value: string, places: number, rounding: Rounding): string {
  if (Math.abs(places) > MAX_DIGITS) fail('value.tooManyDigits', { limit: MAX_DIGITS });
  const awayFromZero = rounding === (value.startsWith('-') ? 'floor' : 'ceil');
  const mode = rounding === 'round' ? Decimal.roundHalfUp : awayFromZero ? Decimal.roundUp : Decimal.roundDown;
  return spell(Decimal(value).round(places, mode));
}

function spell(number: Big): string {
  if (number.c[0] === 0) return '0';
  const digits = Math.max(number.e + 1, 1) + Math.max(number.c.length - number.e - 1, 0);
  return digits > MAX_DIGITS ? fail('value.tooManyDigits', { limit: MAX_DIGITS }) : number.toFixed();
}
