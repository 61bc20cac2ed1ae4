import Big from 'big.js';
import { message } from '$lib/messages/message';
import { decimal } from '$lib/core/values/decimal';
import { dateOf } from '$lib/core/time/day-number';
import type { Raw } from '../sheet';
import { codeFormat, type CodeFormat } from './number-format';

const DAY_SECONDS = 86_400;
/** Excel keeps and shows this many digits. Those after them in a file are the noise of binary fractions. */
const EXCEL_DIGITS = 15;

/** Most numbers: no exponent, and no zeros to drop. */
const CANONICAL = /^(0|-?[1-9]\d*|-?(0|[1-9]\d*)\.\d*[1-9])$/;

export const BOOLEANS = new Map(Object.entries({ 1: 'true', true: 'true', 0: 'false', false: 'false' }));

export const NOT_CALCULATED = { kind: 'flaw', text: '=', reason: message('xlsx.notCalculated') } satisfies Raw;

/** What a number's format makes of it: a date, a time of day, or a code. */
export type NumberStyle = 'date' | 'time' | CodeFormat | undefined;

/** `code` is the workbook's own format; without one, the id names a built-in. */
export function numberStyle(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) {
    if ((id >= 18 && id <= 21) || id === 45 || id === 47) return 'time';
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'date' : undefined;
  }
  // A length of time, such as [h]:mm, stays a number of days.
  if (/\[(h+|m+|s+)\]/i.test(code)) return undefined;
  const letters = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|General/gi, '');
  if (/[dy]/i.test(letters)) return 'date';
  return /[hs]/i.test(letters) ? 'time' : /m/i.test(letters) ? 'date' : codeFormat(code);
}

/** A numeric cell as Excel shows it at full width. */
export function numberCell(written: string, style: NumberStyle, from1904: boolean): Raw {
  if (!style && written.length <= EXCEL_DIGITS && CANONICAL.test(written)) return { kind: 'number', text: written };
  if (!/^-?(\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,3})?$/i.test(written)) return errorCell(written);
  if (style === 'date' || style === 'time') return dateCell(written, style, from1904);
  const text = decimal(/[.e]/i.test(written) ? Big(written).prec(EXCEL_DIGITS).toString() : written);
  // Excel has put zeros for any digits past those that it keeps. The exponent shows which are known.
  if (/^\d{15}0+$/.test(text)) return { kind: 'number', text: Big(text).toExponential().toUpperCase() };
  const code = style && /^\d+$/.test(text) ? style(text) : undefined;
  return code === undefined ? { kind: 'number', text } : { kind: 'number', text, code };
}

/** A date that its file spells out. Digits past the millisecond are the noise of the binary fraction that it was made from. */
export function isoDateCell(written: string): Raw {
  const [, seconds, fraction] = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d{4,})$/.exec(written) ?? [];
  const time = seconds ? Date.parse(`${seconds}Z`) : NaN;
  // A day that does not exist must stay as it is, to be refused.
  const exists = !Number.isNaN(time) && new Date(time).toISOString().startsWith(seconds);
  const text = exists ? new Date(time + Math.round(Number(fraction) * 1000)).toISOString().slice(0, -1) : written;
  return { kind: 'date', text: text.replace(/T00:00:00(\.0+)?$|(?<=:\d\d)\.0+$/, '') };
}

export function errorCell(text: string): Raw {
  return { kind: 'flaw', text, reason: message('xlsx.errorCell', { text }) };
}

function dateCell(written: string, style: 'date' | 'time', from1904: boolean): Raw {
  const serial = Number(written);
  if (serial < 0 || serial > 2_957_000 + (from1904 ? 0 : 1466)) return errorCell('####');
  // Excel counts a 29 February 1900, which never was.
  const days = serial - (from1904 ? 24_107 : serial < 61 ? 25_568 : 25_569);
  if (style === 'date' && Number.isInteger(days)) return { kind: 'date', text: dateOf(days) };
  const [day, time] = new Date(Math.round(days * DAY_SECONDS * 1000)).toISOString().slice(0, -1).split('T');
  const clock = time.replace('.000', '');
  if (style === 'time' && serial < 1) return clock;
  return { kind: 'date', text: clock === '00:00:00' ? day : `${day}T${clock}` };
}
