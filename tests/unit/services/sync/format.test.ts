import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { writeAlone } from '$lib/store/backends/storage';
import { Workspace } from '$lib/store/workspace';
import { readAccess } from '$lib/services/sync/domain/access';
import { Publisher } from '$lib/services/sync/domain/publisher';
import { RemoteLink } from '$lib/services/sync/protocol/remote-link';
import { expect, test, vi } from 'vitest';
import { Rooms } from '../../../../src/server/relay-rooms';
import stored from '../../../support/format-1-sync.json';
import { CLEAN, duplex, itemOf, Site, sync, time } from '../../../support/sync';

/**
 * As the first release left them. Before it joined, the office undid a load of the items a and b, and added and deleted
 * c; those deletions were then matched with the hub's rows by key. Of the contacts, one is set aside, one deletion is
 * yet to travel, and the office has removed `phone` and added it again.
 */
async function reopened(name: 'hub' | 'office') {
  const storage = await openSqliteStorage();
  await writeAlone(storage, new Map(Object.entries(stored[name]).map(([key, value]) => [key, JSON.stringify(value)])));
  return Object.assign(new Site(), { workspace: await Workspace.open(storage, { sample: false, now: time }) });
}

test.each([itemOf, duplex])('a stored deletion takes no row that its author never saw (%#)', async (item) => {
  const [hub, office] = [await reopened('hub'), await reopened('office')];
  const rows = [
    ['a', '1'],
    ['b', '2'],
    ['c', '3']
  ];
  expect(await sync(hub, office, [item('Item')])).toEqual(CLEAN);
  expect([await hub.rows('Item'), await office.rows('Item')]).toEqual([rows, rows]);
  await hub.remove('Item', 'c');
  await sync(hub, office, [item('Item')]);
  expect(await office.rows('Item')).toEqual(rows.slice(0, 2));
});

test('a stored rule goes on with its held rows, deletions and conflict log, and mends what differed', async () => {
  const [hub, office] = [await reopened('hub'), await reopened('office')];
  expect((await sync(hub, office, [duplex('Contact')])).held).toEqual(['bad is set aside: name: Give a name.']);
  expect(await office.rows('Contact')).toEqual([['ann', 'Ann', '3']]);
  await hub.edit('Contact', 'bad', { name: 'Good' });
  expect([await sync(hub, office, [duplex('Contact')]), await office.rows('Contact')]).toEqual([
    CLEAN,
    await hub.rows('Contact')
  ]);
  expect([await hub.conflicts('Contact'), await office.conflicts('Contact')]).toEqual([
    [],
    [['ann', 'phone', '2', '3']]
  ]);
});

test('a stored channel admits its token', async () => {
  const [{ workspace }, { dial }] = [await reopened('hub'), new Rooms()];
  const { key, publication } = await readAccess(workspace);
  const lines = [
    new Publisher(workspace, dial, publication.domain, key),
    new RemoteLink(dial, { domain: 'hub', token: stored.token }, () => {})
  ];
  await vi.waitFor(() => expect(lines[1].status.state).toBe('connected'), { timeout: 30_000 });
  for (const line of lines) line.close();
});
