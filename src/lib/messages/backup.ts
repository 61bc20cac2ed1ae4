import type { Dictionary } from './message';

export const backup = {} as const satisfies Dictionary;
