import { pad, type DateParts } from './calendar';
import { fail } from '../error';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const RUSSIAN_MONTHS = [
  'янв(?:ар[ья])?',
  'фев(?:р|рал[ья])?',
  'мар(?:та?)?',
  'апр(?:ел[ья])?',
  'ма[йя]',
  'июн[ья]?',
  'июл[ья]?',
  'авг(?:уста?)?',
  'сен(?:т|тябр[ья])?',
  'окт(?:ябр[ья])?',
  'ноя(?:б|бр[ья])?',
  'дек(?:абр[ья])?'
].map((name) => new RegExp(`^${name}$`));

interface Token {
  part: keyof DateParts;
  match: string;
  read(text: string): number;
  write(value: number): string;
}

const digits = (part: keyof DateParts, width: number): Token => ({
  part,
  match: width === 1 ? '\\d{1,2}' : `\\d{${width}}`,
  read: Number,
  write: (value) => pad(value, width)
});

const monthName = (length?: number): Token => ({
  part: 'month',
  match: '\\p{L}{3,9}\\.?',
  read: monthNumber,
  write: (month) => MONTHS[month - 1].slice(0, length)
});

/** Two digits that mean one of the hundred years from `first`. */
const shortYear = (first: number): Token => ({
  ...digits('year', 2),
  read: (text) => first + ((+text + 100 - (first % 100)) % 100),
  write: (year) => pad(year % 100, 2)
});

const TOKENS = new Map<string, Token>([
  ['yyyy', digits('year', 4)],
  // Two digits mean 1969 to 2068, as in POSIX.
  ['yy', shortYear(1969)],
  ['MMMM', monthName()],
  ['MMM', monthName(3)],
  ['MM', digits('month', 2)],
  ['M', digits('month', 1)],
  ['dd', digits('day', 2)],
  ['d', digits('day', 1)],
  ['HH', digits('hour', 2)],
  ['H', digits('hour', 1)],
  ['mm', digits('minute', 2)],
  ['ss', digits('second', 2)]
]);

type PatternReader = (text: string) => DateParts | undefined;

const MAX_REMEMBERED = 100;
/** By pattern. A loop asks for the same ones in each turn. */
const readers = new Map<string, PatternReader>();

/** Reads text by a pattern such as `dd/MM/yyyy`. The parts are not checked against the calendar. */
export function patternReader(pattern: string): PatternReader {
  if (readers.size > MAX_REMEMBERED) readers.clear();
  if (!readers.has(pattern)) readers.set(pattern, compiledReader(pattern));
  return readers.get(pattern)!;
}

function compiledReader(pattern: string): PatternReader {
  const pieces = split(pattern);
  const tokens = pieces.filter((piece) => typeof piece !== 'string');
  const parts = new Set(tokens.map(({ part }) => part));
  if (!parts.has('year') || !parts.has('month') || parts.size < tokens.length) fail('value.badPattern', { pattern });
  const source = pieces.map((piece) =>
    typeof piece === 'string' ? piece.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&') : `(${piece.match})`
  );
  const expression = new RegExp(`^${source.join('')}$`, 'u');
  return (text) => {
    const found = expression.exec(text);
    if (!found) return undefined;
    const read = { year: 0, month: 0, day: 1, hour: 0, minute: 0, second: 0 };
    tokens.forEach((token, index) => (read[token.part] = token.read(found[index + 1])));
    return read;
  };
}

export function formatDate(parts: DateParts, pattern: string): string {
  return split(pattern)
    .map((piece) => (typeof piece === 'string' ? piece : piece.write(parts[piece.part])))
    .join('');
}

/** 1 to 12 for an English or Russian month, whole or shortened; else 0. */
export function monthNumber(text: string): number {
  const name = text.toLowerCase().replace(/\.$/, '');
  return (
    1 + MONTHS.findIndex((month, index) => month.toLowerCase().startsWith(name) || RUSSIAN_MONTHS[index].test(name))
  );
}

/** Latin letters are tokens, apart from `T` and what stands in single quotes. `yy[1930]` is a year from 1930 to 2029. */
function split(pattern: string): (Token | string)[] {
  const written = [...pattern.matchAll(/'([^']*)'|yy\[(\d{4})\]|([A-SU-Za-z])\3*|[^]/gu)];
  const pieces = written.map(([piece, quoted, firstYear, letter]) => {
    if (firstYear) return shortYear(+firstYear);
    return letter ? (TOKENS.get(piece) ?? fail('value.badPattern', { pattern })) : (quoted ?? piece);
  });
  // In `dd.mm.yyyy` the month was meant, and the minutes would quietly stand in its place.
  const has = (part: keyof DateParts): boolean =>
    pieces.some((piece) => typeof piece !== 'string' && piece.part === part);
  if (has('minute') && !has('hour') && (has('year') || has('day'))) fail('value.minutesForMonth', { pattern });
  return pieces;
}
