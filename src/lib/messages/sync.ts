import type { Dictionary } from './message';

export const sync = {} as const satisfies Dictionary;
