import { parentPort } from 'node:worker_threads';
import { serve } from '../lib/sandbox/quickjs.js';

parentPort?.on(
  'message',
  serve((report) => parentPort?.postMessage(report))
);
