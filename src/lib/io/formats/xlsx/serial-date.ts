import { DAY_MS } from '$lib/core/time/day-number';
import type { WallClock } from '$lib/core/time/wall-clock';

const DAY_ZERO = Date.UTC(1899, 11, 30);
/** Excel counts a 29 February 1900, so it has no right number for an earlier day. */
const FIRST_DAY = Date.UTC(1900, 2, 1);
/** A cell's time has no offset, and nothing finer than a millisecond. */
const FITS_A_CELL = / [\d:]{8}(\.\d{1,3})?$/;

/** The number by which a spreadsheet holds this date, if it has one. */
export function serialDate(date: string): number | undefined {
  return serialOf(Date.parse(date));
}

/** The number by which a spreadsheet holds this datetime as the clock shows it, if one reads back the same. */
export function serialTime(datetime: string, clock: WallClock): number | undefined {
  const time = Date.parse(datetime);
  return FITS_A_CELL.test(clock.local(datetime)) ? serialOf(time + clock.offsetAt(time)) : undefined;
}

function serialOf(time: number): number | undefined {
  return time < FIRST_DAY ? undefined : (time - DAY_ZERO) / DAY_MS;
}
