// A run's own memory. The job is loaded a second time, so that the table stays the same size while the run goes on.
import { setTimeout as sleep } from 'node:timers/promises';
import { heapMegabytes, workerSession } from './browser.js';
import { timeRun, withNotebook } from './loadbook.js';
import { fromRoot, withServer } from './programs.js';
import { figure, target } from './report.js';

const [EARLY, LATE] = [700, 3000];

await withServer([fromRoot('tests/bench/rate-service.js')], (service) =>
  withNotebook('gateway', service, async (browser) => {
    const calls = async () => Number(await (await fetch(service)).text());
    await timeRun(browser, { first: true });
    const before = await calls();
    const heapAt = async (day) => {
      while ((await calls()) < before + day) await sleep(50);
      return browser.drive(async (page) => heapMegabytes(await workerSession(page)));
    };
    const [, early, late] = await Promise.all([timeRun(browser, { first: false }), heapAt(EARLY), heapAt(LATE)]);
    figure(`The worker's memory on day ${EARLY} of a second load`, early, 'MB');
    figure(`The worker's memory on day ${LATE}`, late, 'MB');
    target('The later, over the earlier', late / early, { atMost: 1.05, unit: '×' });
  })
);
