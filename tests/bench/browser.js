import { chromium } from '@playwright/test';
import { findChromium } from '../support/chromium.js';
import { LOADBOOK, withFolder, withServer } from './programs.js';

/** Gives `work` the address of `loadbook serve` with these options. */
export function withApp(options, work) {
  return withServer([LOADBOOK, 'serve', '--port', '0', ...options], work);
}

/** Gives `work` a page of Chromium in a new on-disk profile, in which no name but localhost resolves. */
export function withPage(work) {
  return withFolder(async (profile) => {
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: findChromium(),
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1'],
      locale: 'en-US',
      serviceWorkers: 'block'
    });
    try {
      return await work(context.pages()[0]);
    } finally {
      await context.close();
    }
  });
}

/** Gives a function that sends DevTools commands to the page's engine worker, for which Playwright has no session. */
export async function workerSession(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  const { targetId } = targetInfos.find(({ type, url }) => type === 'worker' && url.includes('engine'));
  const { sessionId } = await session.send('Target.attachToTarget', { targetId });
  const waiting = [];
  session.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { id, result, error } = JSON.parse(message);
    if (error) waiting[id].reject(new Error(error.message));
    else waiting[id]?.resolve(result);
  });
  return (method, params) =>
    new Promise((resolve, reject) => {
      const message = JSON.stringify({ id: waiting.push({ resolve, reject }) - 1, method, params });
      session.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
    });
}

/** The megabytes that a worker's objects and buffers take after a garbage collection. */
export async function heapMegabytes(send) {
  await send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize) / 1e6;
}
