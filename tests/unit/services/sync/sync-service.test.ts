import { addChannel, changeAccess, publish, readAccess, revokeChannel } from '$lib/services/sync/domain/access';
import { requireWorkable } from '$lib/services/sync/checks/inspection';
import { readJournal } from '$lib/services/sync/checks/journal';
import { storeSettings } from '$lib/services/sync/settings';
import { SyncService } from '$lib/services/sync/sync-service';
import { verifyRule } from '$lib/services/sync/checks/verification';
import { expect, onTestFinished, test, vi } from 'vitest';
import { threadSandbox } from '../../../../src/cli/sandbox';
import { Rooms } from '../../../../src/server/relay-rooms';
import { failureOf } from '../../../support/harness';
import { CONTACT, duplex, itemOf, ruleOf, Site, sync, time, typeOf } from '../../../support/sync';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

/** Two workspaces of one browser, each with its service, and a relay in the same process. */
async function browser(now = () => Date.now()) {
  const sites = { a: await Site.with([CONTACT], { now }), b: await Site.with([CONTACT], { now }) };
  const rooms = new Rooms();
  const host = {
    workspace: async (id) => sites[id].workspace,
    nameOf: async (id) => `Office ${id}`,
    dial: () => rooms.dial,
    sandbox: threadSandbox
  };
  const services = Object.entries(sites).map(([id, { workspace }]) => new SyncService(id, workspace, host));
  for (const [id, { workspace }] of Object.entries(sites))
    workspace.options.onCommit = () => services.forEach((each) => each.notice(id));
  onTestFinished(() => Promise.all(services.map((service) => service.stop())));
  const providers = [
    { id: 'a', name: 'A', kind: 'local', enabled: true },
    { id: 'b', name: 'B', kind: 'local', workspace: 'b', enabled: true }
  ];
  await storeSettings(sites.a.workspace, { providers });
  const [service, other] = services;
  const setRule = async (rest, paused = false) => {
    await storeSettings(sites.a.workspace, { rules: [ruleOf([duplex('Contact')], rest)] }, paused);
    await service.refresh();
  };
  const status = () => service.runner('rule').status();
  const reaches = (state) => eventually(async () => expect((await status()).state).toBe(state));
  return { ...sites, service, other, setRule, status, reaches };
}

test('a manual rule shows its backlog, and moves rows only when asked', async () => {
  const { a, b, service, setRule, status, reaches } = await browser(time);
  await setRule({ mode: 'manual' });
  await a.add('Contact', { email: 'ann', name: 'Ann' }, { email: 'bob' });
  await b.add('Contact', { email: 'ann', name: 'Anna' });
  await eventually(async () =>
    expect(await status()).toMatchObject({ state: 'behind', streams: [{ backlog: 2 }, { backlog: 1 }] })
  );
  await service.runner('rule').syncNow();
  await reaches('idle');
  expect(await status()).toMatchObject({
    lastSync: expect.any(Number),
    streams: [
      { rows: 1, backlog: 0 },
      { rows: 1, conflicts: 1 }
    ]
  });
  expect((await readJournal(service.runner('rule'), 0)).conflicts).toMatchObject([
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
  const { a, b, service, other, setRule, status } = await browser();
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
  await eventually(() => expect(service.link('b').status.state).toBe('waiting'));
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

/** Gives the first workspace a provider `b` that reaches the second through the relay. */
async function throughRelay({ a, b, service, other }, writable = true) {
  const publication = { domain: 'south', serverAddress: 'http://localhost' };
  const token = await addChannel(b.workspace, 'A', { tables: ['Contact'], writable });
  await publish(b.workspace, publication);
  await storeSettings(a.workspace, {
    providers: [{ id: 'b', name: 'B', kind: 'websocket', ...publication, token, enabled: true }]
  });
  await Promise.all([service.refresh(), other.refresh()]);
  await eventually(() => expect(service.link('b').status.state).toBe('connected'));
}

test('a rule is ready only while the sides are equal', async () => {
  const { a, b, service, setRule, reaches } = await browser(time);
  const syncUntil = (state) =>
    service
      .runner('rule')
      .syncNow()
      .then(() => reaches(state));
  const define = (site, type) => site.write((group) => group.defineTypes([type]));
  await setRule({ mode: 'manual', items: [itemOf('Contact', { cancelDestinationChanges: true })] });
  await a.add('Contact', { email: 'ann', name: 'Ann' });
  await syncUntil('idle');
  await b.edit('Contact', 'ann', { name: 'Other' });
  await reaches('behind');
  await syncUntil('idle');

  await define(b, { ...CONTACT, checks: [{ formula: 'attr("name") != "?"', message: 'Give a name.' }] });
  await reaches('behind');
  await a.edit('Contact', 'ann', { name: '?' });
  await syncUntil('held');
  await define(b, CONTACT);
  await syncUntil('idle');
  await define(a, { ...CONTACT, attributes: { ...CONTACT.attributes, note: { type: 'text' } } });
  await syncUntil('partial');
});

test('a one-way rule is not ready while the destination has its own edit or deletion of a row that it covers', async () => {
  const { a, b, service, setRule, status, reaches } = await browser(time);
  const afterSync = async (state, kept) => {
    await service.runner('rule').syncNow();
    await reaches(state);
    expect((await status()).streams[0].kept).toBe(kept);
  };
  await setRule({ mode: 'manual', items: [itemOf('Contact', { filter: ['isNull', ['property', 'phone']] })] });
  await a.add('Contact', { email: 'ann', name: 'Ann' }, { email: 'bob' }, { email: 'cat' });
  await afterSync('idle');
  await b.add('Contact', { email: 'own' });
  await afterSync('idle');
  await b.edit('Contact', 'ann', { name: 'Other' });
  await reaches('behind');
  await b.edit('Contact', 'cat', { name: 'Cat' });
  await b.remove('Contact', 'bob');
  await afterSync('edited', 3);
  await b.edit('Contact', 'ann', { name: 'Ann' });
  await a.remove('Contact', 'bob');
  await afterSync('edited', 1);
  await a.edit('Contact', 'cat', { phone: '1' });
  await afterSync('idle');
});

test.each([
  ['turns into text', {}, [['x', 'ann']], [['x', 'anna']]],
  [
    'computes from',
    { values: { topic: 'topic', contact: { code: "'[contact]!'" } } },
    [['x', 'ann!']],
    [['x', 'anna!']]
  ],
  ['filters by', { filter: ['==', ['property', 'contact'], ['const', 'anna']] }, [], [['x', 'anna']]]
])('an edit of a key that a rule %s is a change to send', async (_, item, before, after) => {
  const { a, b, service, setRule, reaches } = await browser(time);
  await a.write((group) => group.defineTypes([CONTACT, typeOf('Call', { topic: 'text', contact: 'Contact' })]));
  await b.write((group) => group.defineTypes([typeOf('Call', { topic: 'text', contact: 'text' })]));
  await a.add('Contact', { email: 'ann' });
  await a.add('Call', { topic: 'x', contact: 'ann' });
  await setRule({ mode: 'manual', items: [itemOf('Call', item)] });
  const synced = async () => (await service.runner('rule').syncNow(), await reaches('idle'), b.rows('Call'));
  expect(await synced()).toEqual(before);
  await a.edit('Contact', 'ann', { email: 'anna' });
  await reaches('behind');
  expect(await synced()).toEqual(after);
});

test('what Verify finds, the next pass mends', async () => {
  const { a, b, service, setRule, reaches } = await browser(time);
  await a.add('Contact', { email: 'ann', name: 'Ann' });
  await setRule({ mode: 'manual', items: [itemOf('Contact')] });
  const runner = service.runner('rule');
  await runner.syncNow();
  // Damage: another value under the stamps of the one that was delivered.
  await b.write((group) =>
    group.merge('Contact', 1, { ...group.table('Contact').stored(1), values: ['ann', '?', null] })
  );
  runner.verified(await verifyRule(runner.setting));
  await reaches('differs');
  await runner.syncNow();
  await reaches('idle');
  expect(await b.rows('Contact')).toEqual([['ann', 'Ann', null]]);
});

test('an item’s list of conflicts has those that it counts, and none of another rule', async () => {
  const { a, b, service, setRule, status } = await browser(time);
  await setRule({ mode: 'manual' });
  const runner = service.runner('rule');
  const clash = async (email) => [
    await a.add('Contact', { email, name: 'Lost' }),
    await b.add('Contact', { email, name: 'Kept' })
  ];
  await clash('other');
  await sync(b, a, [itemOf('Contact')], { id: 'another' });
  await clash('own');
  await runner.syncNow();
  const { conflicts, logged } = await readJournal(runner, 0);
  expect([conflicts.map(({ key }) => key), logged]).toEqual([['own'], 1]);
  expect((await status()).streams.map((each) => each.conflicts)).toEqual([0, 1]);
});

test.each([
  ['a', 'north.example'],
  ['Office a', 'north.example'],
  ['entered.example', 'entered.example']
])('a workspace whose provider calls it %j goes by %j once it has been published', async (domain, expected) => {
  const { a, b, setRule } = await browser();
  await storeSettings(a.workspace, { providers: [{ id: 'a', name: 'A', kind: 'local', domain, enabled: true }] });
  await setRule({
    mode: 'realtime',
    items: [itemOf('Contact', { values: { email: 'email', name: ['sourceProvider', 'domain'] } })]
  });
  await a.add('Contact', { email: 'ann' });
  await eventually(async () => expect(await b.rows('Contact')).toEqual([['ann', domain, null]]));
  await publish(a.workspace, { domain: 'north.example', serverAddress: 'http://localhost' });
  await publish(a.workspace, undefined);
  await eventually(async () => expect(await b.rows('Contact')).toEqual([['ann', expected, null]]));
});

test('a rule whose token is revoked says so', async () => {
  const all = await browser();
  await throughRelay(all);
  await all.setRule({ mode: 'realtime' });
  await all.reaches('idle');
  await revokeChannel(all.b.workspace, (await readAccess(all.b.workspace)).channels[0].id);
  await all.reaches('revoked');
});

test('a status does not wait for a side that hangs', async () => {
  const { a, service, setRule, status, reaches } = await browser(time);
  await setRule({ mode: 'manual' });
  await reaches('idle');
  service.link('b').call = () => new Promise(() => {});
  await a.add('Contact', { email: 'ann' });
  await reaches('checking');
  expect((await status()).streams).toHaveLength(2);
});

test('a rule that cannot work is refused', async () => {
  const all = await browser();
  await throughRelay(all, false);
  const check = (items, rest) =>
    requireWorkable(all.service.settingFor(ruleOf(items, rest), new AbortController().signal));
  const fromRemote = { sourceProvider_id: 'b', destinationProvider_id: 'a' };
  expect(await failureOf(() => check([itemOf('Contact')], {}))).toMatch(/^Contact: The token is read-only/);
  expect(await failureOf(() => check([duplex('Contact')], fromRemote))).toContain('read-only');
  expect(await failureOf(() => check([itemOf('Contact')], { destinationProvider_id: 'a' }))).toContain('one table');
  await check([itemOf('Contact')], fromRemote);
});
