import { fail } from '$lib/core/error';
import type { Raw } from '../sheet';
import { shownNumber } from '../workbook/shown-number';
import { BOOLEANS, errorCell, isoDateCell, NOT_CALCULATED, numberCell } from '../xlsx/cell';
import type { Attributes } from '../attributes';

const DURATION = /^(-?)P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;

/** `shown` is the text of the cell's paragraphs, if it has any. */
export function cellValue(attributes: Attributes, shown: string | undefined): Raw {
  const text = shown?.trim() ?? '';
  const type = attributes['office:value-type'];
  const hasFormula = attributes['table:formula'] !== undefined;
  const stated = (name: string): string =>
    attributes[`office:${name}`]?.trim() ?? (hasFormula ? '' : fail('xlsx.damaged'));
  // Only LibreOffice marks an error. Other programs give it the value 0, or none.
  const isError = hasFormula && /^(#[\p{Lu}/0]+[!?]?|Err:\d+)$/u.test(text);
  if (isError || attributes['calcext:value-type'] === 'error') return errorCell(text);
  if (type === 'string') return attributes['office:string-value']?.trim() ?? text;
  if (type === undefined || type === 'void') return hasFormula && shown === undefined ? NOT_CALCULATED : text;
  const value = stated(type === 'date' || type === 'time' || type === 'boolean' ? `${type}-value` : 'value');
  // A writer that cannot calculate saves 0 or nothing as the result, and has no text to show for it.
  if (hasFormula && (value === '' || (value === '0' && shown === undefined))) return NOT_CALCULATED;
  if (type === 'date') return isoDateCell(value);
  if (type === 'boolean') return BOOLEANS.get(value.toLowerCase()) ?? errorCell(value);
  return type === 'time' ? timeCell(value) : shownNumber(value, text);
}

/** A time of day is its text. A longer time is a number of days, as in Excel. */
function timeCell(duration: string): Raw {
  const [found, sign, ...parts] = DURATION.exec(duration) ?? [];
  if (!found) return errorCell(duration);
  const [days, hours, minutes, seconds] = parts.map((part) => Number(part ?? 0));
  const length = (days * 86_400 + hours * 3600 + minutes * 60 + seconds) / 86_400;
  return numberCell(`${sign}${length}`, !sign && length < 1 ? 'time' : undefined, false);
}
