import { checkLoadedSize } from '../bytes';
import type { Attributes } from '../attributes';

/** These set their text apart from what is beside it. A price that is struck out must not run into the new one. */
const BREAKS = /^(br|hr|p|div|li|ul|ol|dl|dt|dd|h\d|pre|blockquote|section|article|center|address|del|s|strike)$/;
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const UNSEEN = /^(select|svg|noscript|rt)$/;
const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)/i;
const SMALL_DIGITS = { sup: '⁰¹²³⁴⁵⁶⁷⁸⁹', sub: '₀₁₂₃₄₅₆₇₈₉' };

/** Gathers the text that a person sees in a cell. */
export class CellText {
  #text = '';
  /** The element that hides its content, and how many of its name are open. */
  #hiding = { name: '', depth: 0 };
  /** The digits to write inside `<sup>` or `<sub>`. */
  #digits: string | undefined;

  get isHiding(): boolean {
    return this.#hiding.depth > 0;
  }

  start(name: string, { hidden, style, type = 'text', value }: Attributes): void {
    if (this.isHiding) {
      if (name === this.#hiding.name) this.#hiding.depth++;
    } else if (hidden !== undefined || UNSEEN.test(name) || (style && HIDING_STYLE.test(style))) {
      if (!VOID.test(name)) this.#hiding = { name, depth: 1 };
    } else if (name === 'sup' || name === 'sub') this.#digits = SMALL_DIGITS[name];
    else if (name === 'input' && value && /^(text|number|date)$/i.test(type)) this.add(value);
    else if (BREAKS.test(name)) this.addLine('');
  }

  end(name: string): void {
    if (this.isHiding) {
      if (name === this.#hiding.name) this.#hiding.depth--;
    } else if (name === 'sup' || name === 'sub') this.#digits = undefined;
    else if (BREAKS.test(name)) this.addLine('');
  }

  add(text: string): void {
    if (this.isHiding) return;
    const spaced = text.replace(/[ \t\n\r\f]+/g, ' ');
    // The number of a footnote is no digit of the figure before it.
    const digits = this.#digits;
    this.#text += digits ? spaced.replace(/\d/g, (digit) => digits[Number(digit)]) : spaced;
    checkLoadedSize(this.#text.length);
  }

  addLine(text: string): void {
    this.#text += `\n${text}\n`;
  }

  finish(): string {
    const text = this.#text.trim();
    if (!/ {2}|\n/.test(text)) return text;
    const lines = text.split('\n').map((line) => line.trim().replace(/ +/g, ' '));
    return lines.filter(Boolean).join('\n');
  }
}
