import type { Dictionary } from './message';

export const flow = {} as const satisfies Dictionary;
