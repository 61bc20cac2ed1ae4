import type { Dictionary } from './message';

export const forms = {} as const satisfies Dictionary;
