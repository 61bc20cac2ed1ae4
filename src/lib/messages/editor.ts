import type { Dictionary } from './message';

export const editor = {} as const satisfies Dictionary;
