import type { Sandbox } from '$lib/sandbox/sandbox';

export const threadSandbox: Sandbox | undefined = undefined;
