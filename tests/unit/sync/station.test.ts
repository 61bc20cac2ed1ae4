import { addChannel, changeAccess } from '$lib/sync/access';
import { readJournal } from '$lib/sync/journal';
import { storeSettings } from '$lib/sync/settings';
import { Station } from '$lib/sync/station';
import { expect, onTestFinished, test, vi } from 'vitest';
import { threadSandbox } from '../../../src/cli/sandbox';
import { Rooms } from '../../../src/server/relay-rooms';
import { CONTACT, duplex, ruleOf, Site, time } from '../../support/sync';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

/** Two workspaces of one browser, each with its station, and a relay in the same process. */
async function browser(now = () => Date.now()) {
  const sites = { a: await Site.with([CONTACT], { now }), b: await Site.with([CONTACT], { now }) };
  const rooms = new Rooms();
  const host = { workspace: async (id) => sites[id].workspace, dial: () => rooms.dial, sandbox: threadSandbox };
  const stations = Object.entries(sites).map(([id, { workspace }]) => new Station(id, workspace, host));
  for (const [id, { workspace }] of Object.entries(sites))
    workspace.options.onCommit = () => stations.forEach((each) => each.notice(id));
  onTestFinished(() => Promise.all(stations.map((station) => station.stop())));
  const providers = [
    { id: 'a', name: 'A', kind: 'local', enabled: true },
    { id: 'b', name: 'B', kind: 'local', workspace: 'b', enabled: true }
  ];
  await storeSettings(sites.a.workspace, { providers });
  const [station, other] = stations;
  const setRule = async (rest, paused = false) => {
    await storeSettings(sites.a.workspace, { rules: [ruleOf([duplex('Contact')], rest)] }, paused);
    await station.refresh();
  };
  return { ...sites, station, other, setRule, status: () => station.runner('rule').status() };
}

test('a manual rule shows its backlog, and moves rows only when asked', async () => {
  const { a, b, station, setRule, status } = await browser(time);
  await setRule({ mode: 'manual' });
  await a.add('Contact', { email: 'ann', name: 'Ann' }, { email: 'bob' });
  await b.add('Contact', { email: 'ann', name: 'Anna' });
  await eventually(async () =>
    expect(await status()).toMatchObject({ state: 'idle', streams: [{ backlog: 2 }, { backlog: 1 }] })
  );
  await station.runner('rule').syncNow();
  expect(await status()).toMatchObject({
    lastSync: expect.any(Number),
    streams: [
      { rows: 1, backlog: 0 },
      { rows: 1, conflicts: 1 }
    ]
  });
  expect((await readJournal(station.runner('rule'))).conflicts).toMatchObject([
    { lost: 'Ann', kept: 'Anna', back: true }
  ]);
});

test('a timer runs when its period is over by the clock', async () => {
  let now = Date.now();
  const { a, b, setRule, status } = await browser(() => now);
  await setRule({ mode: 'timer', period: 600 });
  await eventually(async () => expect(await status()).toMatchObject({ state: 'idle', nextSync: now + 600_000 }));
  await a.add('Contact', { email: 'ann' });
  await eventually(async () => expect((await status()).streams[0].backlog).toBe(1));
  now += 600_000;
  await a.add('Contact', { email: 'bob' });
  await eventually(async () => expect((await b.rows('Contact')).length).toBeGreaterThan(0));
});

test('a real-time rule follows a remote domain, rests while paused, and catches up', async () => {
  const { a, b, station, other, setRule, status } = await browser();
  const token = await addChannel(b.workspace, 'A', { tables: ['Contact'], writable: true });
  const remote = {
    id: 'b',
    name: 'B',
    kind: 'websocket',
    serverAddress: 'http://localhost',
    domain: 'South',
    token,
    enabled: true
  };
  await storeSettings(a.workspace, { providers: [remote] });
  await a.add('Contact', { email: 'ann' });
  await setRule({ mode: 'realtime' });
  await eventually(() => expect(station.link('b').status.state).toBe('waiting'));
  expect((await status()).state).toBe('offline');

  await changeAccess(b.workspace, (access) => ({
    ...access,
    publication: { domain: 'south', serverAddress: 'http://localhost' }
  }));
  await other.refresh();
  await eventually(async () => expect((await b.rows('Contact')).length).toBe(1));
  await b.edit('Contact', 'ann', { name: 'Ann' });
  await eventually(async () => expect(await a.rows('Contact')).toEqual([['ann', 'Ann', null]]));

  await setRule({ mode: 'realtime' }, true);
  await b.remove('Contact', 'ann');
  await eventually(async () =>
    expect(await status()).toMatchObject({ state: 'paused', streams: [{}, { backlog: 1 }] })
  );
  await setRule({ mode: 'realtime' });
  await eventually(async () => expect(await a.rows('Contact')).toEqual([]));
});
