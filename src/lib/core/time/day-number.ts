export const DAY_MS = 86_400_000;

const DAYS_IN_400_YEARS = 146_097;
/** From 1 March of the year 0 to 1970. Years are counted from March here, so that a leap day is a year's last. */
const DAYS_TO_1970 = 719_468;

/** Days since 1970 of an ISO date, by arithmetic: columns of a million dates go through it. NaN for any other text. */
export function dayNumber(date: string): number {
  if (date.length !== 10) return NaN;
  const month = digits(date, 5, 7);
  const year = digits(date, 0, 4) - (month <= 2 ? 1 : 0);
  const era = Math.floor(year / 400);
  const inEra = year - era * 400;
  const inYear = Math.floor((153 * ((month + 9) % 12) + 2) / 5) + digits(date, 8, 10) - 1;
  return era * DAYS_IN_400_YEARS + inEra * 365 + (inEra >> 2) - Math.floor(inEra / 100) + inYear - DAYS_TO_1970;
}

function digits(text: string, from: number, to: number): number {
  let number = 0;
  for (let at = from; at < to; at++) {
    const digit = text.charCodeAt(at) - 48;
    number = digit >= 0 && digit <= 9 ? number * 10 + digit : NaN;
  }
  return number;
}

const MAX_REMEMBERED = 20_000;
const dates = new Map<number, string>();
let [lastDay, lastDate] = [NaN, ''];

/** The ISO date of a day number. Recent answers are remembered, since a table has far fewer dates than rows. */
export function dateOf(day: number): string {
  if (day === lastDay) return lastDate;
  let date = dates.get(day);
  if (date === undefined) {
    if (dates.size === MAX_REMEMBERED) dates.clear();
    dates.set(day, (date = new Date(day * DAY_MS).toISOString().slice(0, 10)));
  }
  lastDay = day;
  return (lastDate = date);
}
