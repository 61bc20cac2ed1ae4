import type { Dictionary } from './message';

export const app = {} as const satisfies Dictionary;
