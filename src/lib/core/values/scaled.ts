/** A scaled integer `n` with a scale `s` is the decimal n / 10^s. It is exact while `n` is a safe integer. */
export const MAX_SCALE = 18;

export const POWERS_OF_TEN: readonly number[] = Array.from({ length: MAX_SCALE + 1 }, (_, power) =>
  Number(`1e${power}`)
);

const [MINUS, POINT, ZERO] = ['-', '.', '0'].map((sign) => sign.charCodeAt(0));

/** The number of digits after the point. */
export function scaleOf(decimal: string): number {
  const point = decimal.indexOf('.');
  return point < 0 ? 0 : decimal.length - point - 1;
}

/** The digits of a canonical decimal as one integer, without its point. It is unsafe where there are too many. */
export function unscaledOf(decimal: string): number {
  const negative = decimal.charCodeAt(0) === MINUS;
  let unscaled = 0;
  for (let at = negative ? 1 : 0; at < decimal.length; at++) {
    const code = decimal.charCodeAt(at);
    if (code === POINT) continue;
    const digit = code - ZERO;
    if (digit < 0 || digit > 9) return NaN;
    unscaled = unscaled * 10 + digit;
  }
  return negative ? 0 - unscaled : unscaled;
}

/** The canonical spelling: no trailing zeros, and no point in a whole number. */
export function spellScaled(unscaled: number | bigint, scale: number): string {
  if (scale === 0) return String(unscaled);
  const negative = unscaled < 0;
  let digits = String(negative ? -unscaled : unscaled);
  if (digits.length <= scale) digits = digits.padStart(scale + 1, '0');
  const point = digits.length - scale;
  let end = digits.length;
  while (end > point && digits.charCodeAt(end - 1) === ZERO) end--;
  const unsigned = end === point ? digits.slice(0, point) : digits.slice(0, point) + '.' + digits.slice(point, end);
  return negative ? '-' + unsigned : unsigned;
}
