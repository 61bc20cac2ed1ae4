import type { Dictionary } from './message';

export const help = {} as const satisfies Dictionary;
