import type { Dictionary } from './message';

export const history = {} as const satisfies Dictionary;
