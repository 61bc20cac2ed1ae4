import type { Dictionary } from './message';

export const rejected = {} as const satisfies Dictionary;
