// Made-up rates of 43 currencies. Nothing here is shared with the product, so that it can judge the product's table.

export const [FROM, TO] = ['2015-01-01', '2024-12-31'];
const DAY_MS = 86_400_000;

const CODES =
  `AED AMD AUD AZN BGN BRL BYN CAD CHF CNY CZK DKK EGP EUR GBP GEL HKD HUF IDR INR JPY KGS KRW KZT MDL NOK NZD
PLN QAR RON RSD SEK SGD THB TJS TMT TRY UAH USD UZS VND XDR ZAR`.split(/\s+/);

export const CURRENCIES = CODES.map((code, index) => ({
  code,
  number: 100 + index,
  bankCode: { USD: 'R01235', EUR: 'R01239' }[code] ?? `R0${2000 + index}`,
  zeros: [0, 0, 1, 2][index % 4]
}));

export function daysOf(from, to) {
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  return Array.from({ length }, (_, at) => new Date(Date.parse(from) + at * DAY_MS).toISOString().slice(0, 10));
}

/** Sunday and Monday have no table of their own, and take Saturday's. */
export function effectiveDay(day) {
  const back = [1, 2][new Date(day).getUTCDay()] ?? 0;
  return new Date(Date.parse(day) - back * DAY_MS).toISOString().slice(0, 10);
}

/** A quote has six digits, the last of which is not zero, so a rate is written by moving its point. */
export function quoteOf({ number, zeros }, effective) {
  const mixed = Math.imul(Date.parse(effective) / DAY_MS + number * 20_011, 0x9e3779b1) >>> 0;
  const digits = `${10_000 + (mixed % 90_000)}${1 + (mixed % 9)}`;
  const pointAt = (at) => `${digits.slice(0, at) || 0}.${digits.slice(at)}`;
  return { nominal: String(10 ** zeros), quoted: pointAt(2), rate: pointAt(2 - zeros) };
}

let expected;

/** Throws unless these CSV lines, in any order, are exactly the table that the job must give. */
export function checkTable(contender, lines) {
  expected ??= daysOf(FROM, TO)
    .flatMap((day) =>
      CURRENCIES.map((currency) => {
        const { nominal, quoted, rate } = quoteOf(currency, effectiveDay(day));
        return [currency.code, 'RUB', day, day, rate, nominal, quoted, effectiveDay(day)].join(',');
      })
    )
    .sort();
  if (lines.length !== expected.length)
    throw new Error(`${contender} has ${lines.length} rows, not ${expected.length}`);
  const wrong = lines.toSorted().find((line, at) => line !== expected[at]);
  if (wrong) throw new Error(`${contender} has a wrong row: ${wrong}`);
}
