import type { Dictionary } from './message';

export const steps = {} as const satisfies Dictionary;
