// The scripts, the worker's included, that a first visit has fetched by the time that its notebook can be run.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { withApp, withPage } from './browser.js';
import { fromRoot } from './programs.js';
import { figure, target } from './report.js';

await withApp([], (address) =>
  withPage(async (page) => {
    const paths = new Set();
    page.context().on('request', (request) => paths.add(new URL(request.url()).pathname));
    await page.goto(address);
    await page.getByRole('button', { name: 'Load real rates' }).click();
    await page.getByRole('button', { name: 'Run', exact: true, disabled: false }).waitFor();
    const scripts = [...paths].filter((path) => path.endsWith('.js'));
    const size = (list) =>
      list.reduce((sum, path) => sum + gzipSync(readFileSync(fromRoot(`dist/app${path}`))).length, 0) / 1000;
    figure("The worker's share", size(scripts.filter((path) => path.includes('/workers/'))), 'kB');
    target('JavaScript before the first notebook is usable, gzipped', size(scripts), { atMost: 300, unit: 'kB' });
  })
);
