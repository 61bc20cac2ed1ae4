import type { Dictionary } from './message';

export const exporting = {} as const satisfies Dictionary;
