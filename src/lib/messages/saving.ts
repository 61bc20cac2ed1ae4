import type { Dictionary } from './message';

export const saving = {} as const satisfies Dictionary;
