import type { Raw } from '../sheet';
import { numberCell } from '../xlsx/cell';

/** A number whose file also has the text that it shows. Added zeros, or marks between its digits, make that text a code. */
export function shownNumber(written: string, shown: string): Raw {
  const cell = numberCell(written, undefined, false);
  if (typeof cell === 'string' || cell.kind !== 'number' || /[.,]/.test(shown)) return cell;
  const hasItsDigits = shown.replace(/\D/g, '').replace(/^0+(?=\d)/, '') === cell.text;
  return hasItsDigits && /^\D*0\d|\d[ )]*[-/(][ (]*\d/.test(shown) ? { ...cell, code: shown } : cell;
}
