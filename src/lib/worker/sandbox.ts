import type { Sandbox } from '$lib/sandbox/sandbox';

export const workerSandbox: Sandbox | undefined = undefined;
