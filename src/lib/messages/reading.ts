import type { Dictionary } from './message';

export const reading = {} as const satisfies Dictionary;
