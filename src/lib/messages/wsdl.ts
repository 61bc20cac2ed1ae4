import type { Dictionary } from './message';

export const wsdl = {} as const satisfies Dictionary;
