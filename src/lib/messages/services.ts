import type { Dictionary } from './message';

export const services = {} as const satisfies Dictionary;
