import type { Dictionary } from './message';

export const script = {} as const satisfies Dictionary;
