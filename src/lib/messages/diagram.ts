import type { Dictionary } from './message';

export const diagram = {} as const satisfies Dictionary;
