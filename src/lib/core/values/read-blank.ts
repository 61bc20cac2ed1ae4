/** Dashes or points, or a short way to say "no data". Signs such as `###` and `#N/A` stand for an error, and are not here. */
const MARK = /^([-–—−]{1,3}|\.{1,3}|[…:]|n[/.]?[ad]\.?|nan|null|none|н[/.]?д\.?|нет данных)$/i;

/** The first day of year 1, a date of zeros, or a date's punctuation alone. */
const ZERO_DAY = /^(0001-?01-?01|0?1[./]0?1[./]0001|0000-?00-?00|00[./]00[./]0000|\.\s+\.)(.*)$/;
const MIDNIGHT = /^[T\s0:.]*(12:00(:00)? AM)?\s?(Z|[-+]\d\d:?\d\d)?$/;
/** Year 1 in the milliseconds of `/Date(…)/`, in any time zone. */
const ZERO_TICKS = /^\/Date\(-62135[56]\d{8}([-+]\d{4})?\)\/$/;

/** Whether a text in the place of a number or a date says that there is none. */
export function isNoValueMark(text: string): boolean {
  return text.length <= 10 && MARK.test(text);
}

/** Whether a text is what 1C, .NET or MySQL write for an empty date. */
export function isZeroDate(text: string): boolean {
  const rest = ZERO_DAY.exec(text)?.[2];
  return rest === undefined ? ZERO_TICKS.test(text) : MIDNIGHT.test(rest);
}
