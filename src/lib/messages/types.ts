import type { Dictionary } from './message';

export const types = {} as const satisfies Dictionary;
