export const DAY_MS = 86_400_000;

/** Days since 1970. An ISO date is read as midnight in UTC, where all days are equally long. */
export const dayNumber = (date: string): number => Date.parse(date) / DAY_MS;
export const dateOf = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);
