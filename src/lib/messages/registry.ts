import type { Dictionary } from './message';

export const registry = {} as const satisfies Dictionary;
