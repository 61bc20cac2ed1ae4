import { dateEvidence } from './read-date';
import { numberEvidence } from './read-number';
import { withoutUnit } from './read-unit';
import type { ReadOptions } from './read-value';

/**
 * Stands in for a whole column when a doubtful value is read. It keeps one text for each thing that texts can show of the
 * column's decimal mark, or of its order of day and month.
 */
export class Evidence implements Iterable<string> {
  /** True once a reader has needed it. */
  consulted = false;
  /** False where the type or the options leave nothing open. */
  readonly matters: boolean;
  readonly #texts = new Map<string, string>();
  readonly #ofNumbers: boolean;

  constructor({ type, pattern, decimalMark }: ReadOptions) {
    this.#ofNumbers = type === 'decimal' || type === 'integer';
    this.matters = this.#ofNumbers ? !decimalMark : type.startsWith('date') && pattern === undefined;
  }

  get isEmpty(): boolean {
    return this.#texts.size === 0;
  }

  /** True if the text shows something new. */
  add(written: string): boolean {
    const text = this.#ofNumbers ? withoutUnit(written) : written;
    const shown = this.#ofNumbers ? numberEvidence(text, this.#texts) : dateEvidence(text);
    if (shown === undefined || this.#texts.has(shown)) return false;
    this.#texts.set(shown, text);
    return true;
  }

  [Symbol.iterator](): Iterator<string> {
    this.consulted = true;
    return this.#texts.values();
  }
}
