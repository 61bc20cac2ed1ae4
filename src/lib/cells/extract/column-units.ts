import { isFigure, rawText, type Raw } from '$lib/io/formats/sheet';
import { excerpt, message, type Message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { currencyOf, meaningOf, PERCENT, splitUnit, type Amount } from '$lib/core/values/read-unit';

/** A text that shows a column's unit, which is empty for a bare number. */
interface Example {
  meaning: string;
  text: string;
}

/**
 * Follows the currencies and percent signs in a column of numbers. One is taken off only if all the column's numbers but
 * zeros have it: `5 $` among bare amounts is likely another currency than theirs.
 */
export class ColumnUnits {
  /** True once a unit has been taken off for being the column's only one. */
  consulted = false;
  /** The rest of the column is not at hand, so no unit is known to be its only one. */
  isExcerpt = false;
  #first?: Example;
  #other?: Example;

  /** With a `stated` currency, a number may have that one or none. */
  constructor(private readonly stated?: string) {
    if (stated !== undefined && !currencyOf(stated)) fail('value.notCurrency', { value: excerpt(stated) });
  }

  /** True if this value is the first whose unit differs. */
  add(raw: Raw): boolean {
    if (this.#other || this.stated !== undefined) return false;
    const amount = typeof raw === 'string' ? splitUnit(raw) : undefined;
    const meaning = amount ? meaningOf(amount.unit)! : '';
    if (meaning === this.#first?.meaning) return false;
    const text = rawText(raw);
    const number = amount?.number ?? text;
    if (!isFigure(number) || !/[1-9]/.test(number)) return false;
    if (this.#first) this.#other = { meaning, text: excerpt(text) };
    else this.#first = { meaning, text: excerpt(text) };
    return this.#other !== undefined;
  }

  /** Why the unit of this text cannot be taken off, if it cannot. */
  objection(value: string, { number, unit }: Amount): Message | undefined {
    const [meaning, currency] = [meaningOf(unit), this.stated];
    if (currency !== undefined)
      return meaning === meaningOf(currency) ? undefined : message('value.otherCurrency', { value, currency });
    if (!/[1-9]/.test(number)) return undefined;
    if (this.isExcerpt) return message('value.notNumber', { value });
    this.consulted ||= !this.#other;
    if (!this.#other) return undefined;
    const other = this.#first!.meaning === meaning ? this.#other : this.#first!;
    const code = other.meaning ? 'value.twoUnits' : unit === PERCENT ? 'value.somePercent' : 'value.someCurrency';
    return message(code, { value, other: other.text });
  }
}
