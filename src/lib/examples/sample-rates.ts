import { daysBetween, partsOf, plusPeriod } from '$lib/model/calendar';

/** The bank's first table. Earlier days have none. */
const FIRST_DAY = '1992-07-01';

export interface SampleQuote {
  code: string;
  number: number;
  name: string;
  nominal: number;
  /** Roubles for `nominal` units, with four decimals. */
  quoted: string;
}

/** Letter code, numeric code, name, nominal, and the made-up level around which its quote wanders. */
const CURRENCIES: [string, number, string, number, number][] = [
  ['AUD', 36, 'Австралийский доллар', 1, 56],
  ['AMD', 51, 'Армянский драм', 100, 22],
  ['BYN', 933, 'Белорусский рубль', 1, 28],
  ['VND', 704, 'Вьетнамский донг', 10_000, 34],
  ['USD', 840, 'Доллар США', 1, 85],
  ['EUR', 978, 'Евро', 1, 96],
  ['INR', 356, 'Индийская рупия', 10, 10],
  ['IRR', 364, 'Иранский риал', 1_000_000, 48],
  ['KZT', 398, 'Казахстанский тенге', 100, 17],
  ['CNY', 156, 'Китайский юань', 1, 12],
  ['TRY', 949, 'Турецкая лира', 10, 23],
  ['GBP', 826, 'Фунт стерлингов', 1, 112],
  ['CHF', 756, 'Швейцарский франк', 1, 101],
  ['JPY', 392, 'Японская иена', 100, 57]
];

/** The table in force on a day. New ones take effect from Tuesday to Saturday, except in the January holidays. */
export function sampleTable(asked: string): { effective: string; quotes: SampleQuote[] } {
  if (asked < FIRST_DAY) return { effective: asked, quotes: [] };
  let effective = asked;
  while (!hasOwnTable(effective)) effective = plusPeriod('day', effective, -1, 'UTC');
  const day = daysBetween(FIRST_DAY, effective);
  const quotes = CURRENCIES.map(([code, number, name, usual, level]) => {
    // The real yuan has been quoted for one unit in some years, and for ten in others.
    const scale = code === 'CNY' && Number(effective.slice(0, 4)) % 3 === 0 ? 10 : 1;
    const drift =
      0.1 * wave(day, 180, 0) + 0.025 * wave(day, 14, 1) + 0.02 * wave(day, 45, number) + 0.003 * wave(day, 1, -number);
    return { code, number, name, nominal: usual * scale, quoted: (level * scale * (1 + drift)).toFixed(4) };
  });
  return { effective, quotes };
}

function hasOwnTable(date: string): boolean {
  const { dayOfWeek, month, day } = partsOf(date, 'UTC');
  return dayOfWeek >= 2 && dayOfWeek <= 6 && !(month === 1 && day <= 9);
}

/** A line through a repeatable point between -1 and 1 for each `period` days. */
function wave(day: number, period: number, seed: number): number {
  const point = (index: number): number => {
    const mixed = Math.imul(index ^ Math.imul(seed + 7, 0x9e3779b1), 0x85ebca6b);
    return Math.imul(mixed ^ (mixed >>> 16), 0x27d4eb2f) / 2 ** 31;
  };
  const [index, along] = [Math.floor(day / period), (day % period) / period];
  return point(index) * (1 - along) + point(index + 1) * along;
}
