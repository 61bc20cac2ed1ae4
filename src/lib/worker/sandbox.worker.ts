import { serve } from '$lib/sandbox/quickjs.js';
import type { Job } from '$lib/sandbox/sandbox';

const run = serve((report) => postMessage(report));
addEventListener('message', ({ data }: MessageEvent<Job>) => void run(data));
