import { serve } from '$lib/sandbox/quickjs.js';
import type { SandboxJob } from '$lib/sandbox/sandbox';

const run = serve((report) => postMessage(report));
addEventListener('message', ({ data }: MessageEvent<SandboxJob>) => void run(data));
