import type { Dictionary } from './message';

export const schedules = {} as const satisfies Dictionary;
