import type { Raw } from '$lib/io/formats/sheet';
import { dayNumber } from '$lib/core/time/day-number';
import { Evidence } from '$lib/core/values/evidence';
import type { Value } from '$lib/core/values/value';
import type { VectorBuilder } from '$lib/table/vector-builder';
import type { Field } from './options';
import { rawReader } from './raw-values';

/** A column has far fewer dates than rows, so this many are remembered with their day numbers. */
const REMEMBERED_DATES = 20_000;
/** Any whole number of this many digits is a safe integer. */
const SAFE_DIGITS = 15;

const [MINUS, POINT, COMMA, ZERO] = ['-', '.', ',', '0'].map((sign) => sign.charCodeAt(0));

/**
 * Gives a field's values their type as they stream by. A value with two readings follows the evidence of its column so far.
 * If more evidence comes after that, the reader is `outdated`, and the column must be read again.
 */
export class ColumnReader {
  outdated = false;
  readonly evidence: Evidence;
  #openPoint = false;
  #read: (raw: Raw) => Value;
  readonly #days = new Map<string, number>();

  constructor(
    readonly field: Field,
    private readonly timeZone: string
  ) {
    this.evidence = new Evidence(field);
    this.#read = this.#reader();
  }

  /** Takes the evidence from values that are about to be appended. */
  examine(raws: readonly Raw[], openPoint = false): void {
    const { evidence } = this;
    let changed = openPoint && !this.#openPoint;
    this.#openPoint ||= openPoint;
    if (evidence.matters) for (const raw of raws) if (typeof raw === 'string' && evidence.add(raw)) changed = true;
    if (!changed) return;
    this.outdated ||= evidence.consulted;
    this.#read = this.#reader();
    this.#days.clear();
  }

  /** It throws, and appends nothing, where the value cannot be read. */
  append(raw: Raw, builder: VectorBuilder): void {
    const { type, decimalMark } = this.field;
    if (raw === '') builder.append(null);
    else if (type === 'decimal' || type === 'integer') {
      const isText = typeof raw === 'string';
      const isPlain =
        (isText || raw.kind === 'number') &&
        appendPlainNumber(isText ? raw : raw.text, isText ? decimalMark : '.', type === 'integer', builder);
      if (!isPlain) builder.append(this.#read(raw));
    } else if (type === 'date' && typeof raw === 'string') builder.appendDay(this.#dayOf(raw));
    else builder.append(type === 'text' && typeof raw === 'string' ? raw : this.#read(raw));
  }

  #dayOf(text: string): number {
    let day = this.#days.get(text);
    if (day === undefined) {
      if (this.#days.size === REMEMBERED_DATES) this.#days.clear();
      day = dayNumber(this.#read(text) as string);
      // A longer text has a time, and is seldom met again.
      if (text.length <= 12) this.#days.set(text, day);
    }
    return day;
  }

  #reader(): (raw: Raw) => Value {
    return rawReader({ ...this.field, openPoint: this.#openPoint }, this.timeZone, this.evidence);
  }
}

/**
 * Appends most numbers without making a string: digits with at most a minus and one decimal mark, which cannot be a mark
 * between thousands. False for any other text, which the full reader takes.
 */
function appendPlainNumber(text: string, stated: string | undefined, whole: boolean, builder: VectorBuilder): boolean {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  if (text.length === start || text.length > start + SAFE_DIGITS) return false;
  let unscaled = 0;
  let mark = -1;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) unscaled = unscaled * 10 + code - ZERO;
    else if (mark < 0 && (code === POINT || code === COMMA)) mark = at;
    else return false;
  }
  let scale = mark < 0 ? 0 : text.length - mark - 1;
  if (mark >= 0) {
    const mayGroup = scale === 3 && mark - start <= 3 && text.charCodeAt(start) !== ZERO;
    if (scale === 0 || (stated ? text[mark] !== stated : mayGroup)) return false;
  }
  for (; scale > 0 && unscaled % 10 === 0; scale--) unscaled /= 10;
  if (whole && scale > 0) return false;
  builder.appendScaled(start === 1 ? 0 - unscaled : unscaled, scale);
  return true;
}
