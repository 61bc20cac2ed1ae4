import { shownText, type Raw } from '$lib/io/formats/sheet';
import { excerpt } from '$lib/messages/message';
import { isNoValueMark, isZeroDate } from '$lib/core/values/read-blank';
import { meaningOf, splitUnit } from '$lib/core/values/read-unit';
import { hasTimeOfDay, textShape } from '$lib/core/values/text-shape';
import type { ScalarType } from '$lib/core/values/value';
import { isShortened } from '../raw-values';
import { datePatterns, tryReading } from './readings';

/** Past this many values, only those of a new shape are tried as dates and numbers. */
const TRIED = 500;
const SHOWN = 3;
/** Under such a name, a number of the right size is a spreadsheet's day or a Unix time. */
const DATE_NAME = /(^|[\s_])(date|дата)($|[\s_])/i;
const TIME_NAME = /[Tt]ime(stamp)?$|[a-z](_at|At|Date)$|[Вв]ремя/;

/** What the editor shows of a column before it is a field. */
export interface TypeProfile {
  samples: string[];
  suggested: ScalarType;
}

export function profileOf(name: string, column: readonly Raw[]): TypeProfile {
  const sample = new ColumnSample();
  for (const raw of column) sample.add(raw);
  return sample.profile(name);
}

/** Keeps as much of a column as its suggested type depends on: its first values, and then one of each new shape. */
export class ColumnSample {
  readonly #shown = new Set<string>();
  readonly #texts: string[] = [];
  readonly #shapes = new Set<number>();
  /** Free text has no end of shapes, so each time that the sample doubles it is checked for being text already. */
  #checkedAt = 2 * TRIED;
  #isText = false;

  add(raw: Raw): void {
    const text = shownText(raw);
    if (text === '') return;
    if (this.#shown.size < SHOWN) this.#shown.add(excerpt(text, 40));
    if (this.#isText || (typeof raw === 'object' && raw.kind === 'flaw')) return;
    const shape = textShape(text);
    if (this.#texts.length >= TRIED && this.#shapes.has(shape)) return;
    this.#shapes.add(shape);
    // A text that was cut from a chunk of the file would keep all of that alive.
    if (this.#texts.push(this.#texts.length < TRIED ? text : structuredClone(text)) < this.#checkedAt) return;
    this.#checkedAt *= 2;
    this.#isText = !this.#texts.every(isNoValueMark) && suggestType('date', this.#texts) === 'text';
  }

  profile(name: string): TypeProfile {
    return { samples: [...this.#shown], suggested: suggestType(name, this.#texts) };
  }
}

/** For a column that comes in two parts. */
export function commonProfile(first: TypeProfile, second: TypeProfile): TypeProfile {
  if (first.samples.length === 0) return second;
  if (second.samples.length === 0 || first.suggested === second.suggested) return first;
  const types = [first.suggested, second.suggested].sort().join();
  return {
    ...first,
    suggested: types === 'decimal,integer' ? 'decimal' : types === 'date,datetime' ? 'datetime' : 'text'
  };
}

/** Codes such as `007` and `12E3`, and numbers too long to be counts, are text. A value with two readings counts as read. */
export function suggestType(name: string, written: readonly string[]): ScalarType {
  const texts = written.filter((text) => !isNoValueMark(text));
  if (texts.length === 0) return 'text';
  const all = (shape: RegExp): boolean => texts.every((text) => shape.test(text));
  if (all(/^(true|false|истина|ложь)$/i)) return texts.length === written.length ? 'boolean' : 'text';
  // Eight digits are a date only where the name says so.
  const mayBeDates = !all(/^\d+$/) || /date|day|дат|день|dt/i.test(name);
  if (mayBeDates && texts.every(isDate)) return texts.some(hasTime) ? 'datetime' : 'date';
  // Their field has no pattern yet, so the form asks for it.
  if (DATE_NAME.test(name) && all(/^[34]\d{4}([.,]\d+)?$/)) return all(/^\d+$/) ? 'date' : 'datetime';
  if ((DATE_NAME.test(name) || TIME_NAME.test(name)) && all(/^1\d{9}(\d{3})?$/)) return 'datetime';
  if (texts.some(splitUnit)) return areAmounts(texts) ? 'decimal' : 'text';
  if (texts.some((text) => /^(0\d|\+|\d{16,}$|\d+e\d+$)/i.test(text))) return 'text';
  // As a whole number, one that a spreadsheet has shortened is reported. As a decimal it would pass.
  if (texts.every((text) => /^-?\d+$/.test(text) || isShortened(text))) return 'integer';
  return texts.every(isDecimal) ? 'decimal' : 'text';
}

const isDecimal = (text: string): boolean =>
  (['.', ','] as const).some((decimalMark) => tryReading({ type: 'decimal', decimalMark }, text) !== undefined);

/** Whether all but zeros have one currency, or a percent sign. `AMD64` is a name. */
function areAmounts(texts: readonly string[]): boolean {
  const meanings = new Set<string | undefined>();
  for (const text of texts) {
    const { number = text, unit = '' } = splitUnit(text) ?? {};
    if (/^\p{L}+\d+$/u.test(text) || !(isNoValueMark(number) || isDecimal(number))) return false;
    if (/[1-9]/.test(number)) meanings.add(meaningOf(unit));
  }
  return meanings.size < 2;
}

function hasTime(text: string): boolean {
  if (isZeroDate(text)) return false;
  return hasTimeOfDay(text[0] === '/' ? String(tryReading({ type: 'datetime' }, text)) : text);
}

function isDate(text: string): boolean {
  return isZeroDate(text) || datePatterns(text).length > 0 || tryReading({ type: 'date' }, text) !== undefined;
}
