import type { Dictionary } from './message';

export const workspaces = {} as const satisfies Dictionary;
