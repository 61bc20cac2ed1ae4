import { excerpt } from '$lib/messages/message';
import { decimal, MAX_DIGITS } from './decimal';
import { fail } from '../error';

export type DecimalMark = '.' | ',';

const SHAPES: Record<DecimalMark, RegExp> = {
  '.': /^-?(?=\.?\d)(\d*|[1-9]\d{0,2}([, '])\d{3}(\2\d{3})*)(\.\d*)?(e[-+]?\d+)?$/i,
  ',': /^-?(?=,?\d)(\d*|[1-9]\d{0,2}([. '])\d{3}(\2\d{3})*)(,\d+)?(e[-+]?\d+)?$/i
};
/** Most numbers: no sign or padding, and not the three decimals that could be a group of thousands. */
const PLAIN = /^(0|[1-9]\d{0,29})(\.(\d\d?|\d{4,30}))?$/;

/**
 * Reads numbers as people and services write them. A value with one reading is taken as it is.
 * One with two (`17,918`) follows the rest of its column, and is an error where the column does not settle it.
 * A lone point is a decimal mark, unless the column has points between thousands, or `openPoint` says that the
 * source comes from where it may.
 */
export function numberReader(
  column: Iterable<string>,
  stated?: DecimalMark,
  openPoint = false
): (text: string) => string {
  let evidence: ReturnType<typeof examine> | undefined;
  return (original) => {
    if (stated !== ',' && PLAIN.test(original))
      return original.includes('.') ? original.replace(/\.?0+$/, '') : original;
    const text = tidy(original);
    if (text.length > 2 * MAX_DIGITS) fail('value.tooManyDigits', { limit: MAX_DIGITS });
    if (stated) {
      if (!SHAPES[stated].test(text)) fail('value.otherMark', { value: excerpt(original), mark: stated });
      return read(text, stated);
    }
    const marks = possibleMarks(text);
    if (marks.length === 0) fail('value.notNumber', { value: excerpt(original) });
    if (marks.length === 1 || !/[.,]/.test(text)) return read(text, marks[0]);
    evidence ??= examine(column);
    if (text.includes('.') && !evidence.pointGroups && !openPoint) return read(text, '.');
    if (evidence.marks.size !== 1) fail('value.openNumber', { value: original });
    return read(text, [...evidence.marks][0]);
  };
}

/** What a text can show of its column: the decimal mark, or a comma for that with points between thousands. */
type Shown = DecimalMark | 'point groups';

/** What a text shows, if anything. To save time it may give nothing for what is already `known`. */
export function numberEvidence(text: string, known?: { has(shown: Shown): boolean }): Shown | undefined {
  const [point, comma] = [text.indexOf('.'), text.indexOf(',')];
  if (point < 0 && comma < 0) return undefined;
  if (point < 0 || comma < 0) {
    const mark = point < 0 ? ',' : '.';
    if (known?.has(mark) && !text.includes(mark, Math.max(point, comma) + 1)) return undefined;
  }
  const [mark, other] = possibleMarks(tidy(text));
  return other ? undefined : mark === ',' && point >= 0 ? 'point groups' : mark;
}

function examine(column: Iterable<string>): { marks: Set<DecimalMark>; pointGroups: boolean } {
  const shown = [...column].flatMap((text) => numberEvidence(text) ?? []);
  return {
    marks: new Set(shown.map((each) => (each === '.' ? '.' : ','))),
    pointGroups: shown.includes('point groups')
  };
}

function possibleMarks(text: string): DecimalMark[] {
  return (['.', ','] as const).filter((mark) => SHAPES[mark].test(text));
}

/** Accountants write a negative amount as `(12.50)`, and some ledgers as `12.50-`. */
function tidy(text: string): string {
  if (/^-?[\d., ]*$/.test(text)) return text;
  return text
    .replace(/[\u00a0\u202f\u2009]/g, ' ')
    .replace(/’/g, "'")
    .replace(/^\u2212/, '-')
    .replace(/^\((\d[^()]*)\)$|^(\d[^-]*)-$/, '-$1$2')
    .replace(/^\+(?!-)/, '');
}

function read(text: string, mark: DecimalMark): string {
  return decimal(mark === '.' ? text.replace(/[, ']/g, '') : text.replace(/[. ']/g, '').replace(',', '.'));
}
