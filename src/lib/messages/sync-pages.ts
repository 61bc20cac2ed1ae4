import type { Dictionary } from './message';

export const syncPages = {} as const satisfies Dictionary;
