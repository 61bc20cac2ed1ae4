import type { Dictionary } from './message';

export const library = {} as const satisfies Dictionary;
