import type { Dictionary } from './message';

export const secrets = {} as const satisfies Dictionary;
