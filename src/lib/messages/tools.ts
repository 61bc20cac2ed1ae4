import type { Dictionary } from './message';

export const tools = {} as const satisfies Dictionary;
