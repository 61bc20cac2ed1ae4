import type { Dictionary } from './message';

export const charts = {} as const satisfies Dictionary;
