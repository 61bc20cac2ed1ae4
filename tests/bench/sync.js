// Times sync between two on-disk browser profiles through the real relay. Run `npm run build` first.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { findChromium } from '../support/chromium.js';

const [ROWS, EDITS, ROUNDS] = [100_000, 41, 3];
const NOTEBOOK = `format: 1
id: IMPORT
types:
  - id: Contact
    attributes: { email: { type: text }, name: { type: text }, phone: { type: text }, balance: { type: decimal }, since: { type: date } }
    keys: [[email]]
cells:
  - { id: file, kind: file }
  - id: rows
    kind: extract
    format: csv
    fields:
      email: { path: email, type: text }
      name: { path: name, type: text }
      phone: { path: phone, type: text }
      balance: { path: balance, type: decimal }
      since: { path: since, type: date }
  - { id: save, kind: save, table: Contact, map: { email: email, name: name, phone: phone, balance: balance, since: since } }
`;

/** Lets the benchmark call the page's worker as the page does, so that no click or paint is timed. */
function exposeEngine() {
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      const ask = (...values) =>
        new Promise((resolve, reject) => {
          const id = crypto.randomUUID();
          const ports = values.filter((value) => value instanceof MessagePort);
          const hear = ({ data }) => {
            if (data.id !== id) return;
            this.removeEventListener('message', hear);
            if (data.value.ok) resolve(data.value.value);
            else reject(new Error(JSON.stringify(data.value.reason)));
          };
          this.addEventListener('message', hear);
          const argumentList = values.map((value) => ({
            type: ports.includes(value) ? 'HANDLER' : 'RAW',
            name: 'proxy',
            value
          }));
          this.postMessage({ id, type: 'APPLY', path: [], argumentList }, ports);
        });
      this.addEventListener('message', () => (window.ask = ask), { once: true });
    }
  };
}

async function importRows([source, count]) {
  const notebook = await window.ask('createNotebook', 'main', source);
  const line = (at) =>
    `user${at}@example.com,Customer ${at},+7 900 ${at},${at}.${at % 97},2024-0${1 + (at % 9)}-1${at % 10}`;
  const text = ['email,name,phone,balance,since', ...Array.from({ length: count }, (_, at) => line(at))].join('\n');
  await window.ask('provide', { workspace: 'main', notebook, cell: 'file' }, new File([text], 'contacts.csv'));
  const connection = { mode: 'preset', address: '', token: '', presetToken: '', appUrl: location.href };
  const request = { workspace: 'main', notebook, connection, language: 'en' };
  const { record } = await window.ask('startRun', request, { entries: {} }, new MessageChannel().port1);
  if (record.error) throw new Error(JSON.stringify(record.error));
  return record.endedAt - record.startedAt;
}

async function firstSync([serverAddress, token, count]) {
  await window.ask('saveProvider', 'main', { id: 'here', name: 'Here', kind: 'local' });
  await window.ask('saveProvider', 'main', {
    id: 'north',
    name: 'North',
    kind: 'websocket',
    serverAddress,
    domain: 'north',
    token
  });
  while ((await window.ask('syncOverview', 'main')).providers.some(({ state }) => state !== 'connected'))
    await new Promise((later) => setTimeout(later, 20));
  const items = [{ source: { className: 'Contact' }, destination: { className: 'Contact' }, direction: 'duplex' }];
  const rule = {
    id: 'r',
    name: 'Contacts',
    sourceProvider_id: 'north',
    destinationProvider_id: 'here',
    mode: 'realtime',
    items
  };
  const start = performance.now();
  await window.ask('saveRule', 'main', rule);
  await window.ask('syncNow', 'main', 'r');
  const time = performance.now() - start;
  const [found] = await window.ask('verifyRule', 'main', rule, 'bench');
  if (found.rows !== count || found.sent !== found.received) throw new Error(JSON.stringify(found));
  return time;
}

/** Gives the time at which the row can be read with that phone. */
function watchFor([id, phone]) {
  const commits = new BroadcastChannel('loadbook/commits');
  window.arrival = new Promise((arrived) => {
    commits.onmessage = async () =>
      (await window.ask('rowForm', 'main', 'Contact', id)).entries.phone === phone && arrived(Date.now());
  }).finally(() => commits.close());
}

/** Gives the time at which the edit was asked for, before its own commit. */
async function edit([id, phone]) {
  const { entries: seen } = await window.ask('rowForm', 'main', 'Contact', id);
  const start = Date.now();
  await window.ask('changeRow', 'main', 'Contact', { id, seen, entries: { ...seen, phone } });
  return start;
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const server = spawn(process.execPath, ['src/cli/loadbook.js', 'serve', '--port', '0']);
const [address] = /http:\S+/.exec(String(await once(server.stdout, 'data')));
const profiles = mkdtempSync(join(tmpdir(), 'loadbook-'));
const contexts = [];
const times = { imports: [], syncs: [], edits: [] };

async function open(name) {
  const options = { executablePath: findChromium(), locale: 'en-US', serviceWorkers: 'block' };
  const context = contexts[contexts.push(await chromium.launchPersistentContext(join(profiles, name), options)) - 1];
  await context.addInitScript(exposeEngine);
  const page = await context.newPage();
  await page.goto(`${address}/#/main/secrets`);
  await page.waitForFunction(() => window.ask);
  return page;
}

try {
  for (let round = 1; round <= ROUNDS; round++) {
    const [north, south] = [await open(`north${round}`), await open(`south${round}`)];
    times.imports.push(await north.evaluate(importRows, [NOTEBOOK, ROWS]));
    const token = await north.evaluate(async (serverAddress) => {
      await window.ask('publishWorkspace', 'main', { domain: 'north', serverAddress });
      return window.ask('addChannel', 'main', 'South', { tables: ['Contact'], writable: true });
    }, address);
    times.syncs.push(await south.evaluate(firstSync, [address, token, ROWS]));
    console.log(`Round ${round}: import ${times.imports.at(-1)} ms, first sync ${Math.round(times.syncs.at(-1))} ms`);
    for (let count = 0; round === ROUNDS && count < EDITS; count++) {
      const [from, to] = count % 2 ? [north, south] : [south, north];
      const change = [1 + count * 2000, `edit ${count}`];
      await to.evaluate(watchFor, change);
      const start = await from.evaluate(edit, change);
      times.edits.push((await to.evaluate(() => window.arrival)) - start);
      await sleep(100);
    }
    for (const context of contexts.splice(0)) await context.close();
  }
} finally {
  for (const context of contexts) await context.close();
  server.kill();
  rmSync(profiles, { recursive: true });
}

const [ratio, latency] = [median(times.syncs) / median(times.imports), median(times.edits)];
console.log(
  `A first sync of ${ROWS} rows takes ${ratio.toFixed(2)} times a local import (medians of ${ROUNDS}; the goal is 3 or less)`
);
console.log(
  `An edit arrives in ${latency} ms (median of ${EDITS}, at most ${Math.max(...times.edits)}; the goal is under 100)`
);
process.exitCode = ratio <= 3 && latency < 100 ? 0 : 1;
