import { formatMessage } from '$lib/messages/wording';
import { rowHistory } from '$lib/store/repositories/row-history';
import { undoRun } from '$lib/services/undo/undo';
import { planUndo } from '$lib/services/undo/plan';
import { verifyRule } from '$lib/services/sync/checks/verification';
import { describe, expect, test } from 'vitest';
import { CLEAN, duplex, itemOf, settingOf, Site, sync, time, typeOf } from '../../../support/sync';
import { load } from '../../../support/ledger';
import { storedText } from '../../../support/storages';

const TYPES = [typeOf('Item', { k: 'text', v: 'decimal' }, { keys: [['k']] })];
const [ONE_WAY, BOTH] = [[itemOf('Item')], [duplex('Item')]];
const sites = (count = 2) => Promise.all(Array.from({ length: count }, () => Site.with(TYPES)));
const items = (...all) =>
  Promise.all(all.map(async (site) => (await site.rows('Item')).map((row) => row.join('=')).join(' ')));

describe.each([
  ['one way', ONE_WAY],
  ['both ways', BOTH]
])('joining %s', (_, rule) => {
  test('a load that was undone before takes nothing', async () => {
    const [hub, own] = await sites();
    await load(hub.workspace, 'upsert a=1 b=2');
    await undoRun(own.workspace, await load(own.workspace, 'upsert a=1 b=7'));
    expect([await sync(hub, own, rule), await items(hub, own)]).toEqual([CLEAN, ['a=1 b=2', 'a=1 b=2']]);
  });

  test('a trial row that was deleted before takes nothing, and its values stay at home', async () => {
    const [hub, own] = await sites();
    await hub.add('Item', { k: 'a', v: '1' });
    await own.add('Item', { k: 'a', v: '987654.321' }, { k: 'confidential' });
    await own.remove('Item', 'a', 'confidential');
    expect([await sync(own, hub, rule), await items(hub)]).toEqual([CLEAN, ['a=1']]);
    expect(await storedText(hub.workspace.storage)).not.toMatch(/987654\.321|confidential/);
  });
});

test('a row that two sites supplied goes once one has seen both supplies, or both have withdrawn theirs', async () => {
  const [hub, north, south] = await sites(3);
  const runs = [await load(north.workspace, 'upsert a=1 b=1'), await load(south.workspace, 'upsert a=1')];
  const feed = async () => [await sync(north, hub, ONE_WAY), await sync(south, hub, ONE_WAY)];
  await feed();
  await undoRun(north.workspace, runs[0]);
  await feed();
  expect(await items(hub)).toEqual(['a=1']);
  expect(await verifyRule(settingOf(north, hub, ONE_WAY))).toMatchObject([{ undeleted: 0, kept: 1 }]);
  await undoRun(south.workspace, runs[1]);
  await feed();
  expect(await items(hub)).toEqual(['']);

  for (const site of [hub, north]) await load(site.workspace, 'upsert c=1');
  await sync(north, hub, BOTH);
  await north.remove('Item', 'c');
  await sync(north, hub, BOTH);
  expect(await items(hub, north)).toEqual(['', '']);
});

test('an undo leaves the rows that another site has loaded too, before or after it received them, and says so', async () => {
  const [a, b] = await sites();
  await load(b.workspace, 'upsert before=1');
  const run = await load(a.workspace, 'upsert before=1 after=1 alone=1');
  await sync(a, b, BOTH);
  await load(b.workspace, 'upsert after=1');
  const { sequence } = b.workspace.head;
  await load(b.workspace, 'upsert after=1');
  expect(b.workspace.head.sequence).toBe(sequence);
  await sync(a, b, BOTH);
  const { spared } = (await planUndo(a.workspace, [run])).get('Item');
  expect([...spared.values()].map((why) => formatMessage(why, 'en'))).toEqual(
    Array(2).fill('Another workspace has supplied this row too.')
  );
  await undoRun(a.workspace, run);
  await sync(a, b, BOTH);
  expect(await items(a, b)).toEqual(['after=1 before=1', 'after=1 before=1']);
});

test('an undo leaves a row that was loaded or edited elsewhere without its knowing', async () => {
  const [a, b] = await sites();
  const run = await load(a.workspace, 'upsert edited=1 loaded=1 alone=1');
  await sync(a, b, BOTH);
  await b.edit('Item', 'edited', { v: '2' });
  await load(b.workspace, 'upsert loaded=1');
  await undoRun(a.workspace, run);
  expect([await sync(a, b, BOTH), await items(a, b)]).toEqual([CLEAN, ['edited=2 loaded=1', 'edited=2 loaded=1']]);
});

test.each([false, true])('an undo leaves a new value that another site has loaded too (%#)', async (received) => {
  const [a, b] = await sites();
  await load(a.workspace, 'upsert k=1');
  await sync(a, b, BOTH);
  if (!received) await load(b.workspace, 'upsert k=2');
  const run = await load(a.workspace, 'upsert k=2');
  await sync(a, b, BOTH);
  await load(b.workspace, 'upsert k=2');
  await sync(a, b, BOTH);
  await undoRun(a.workspace, run);
  await sync(a, b, BOTH);
  expect(await items(a, b)).toEqual(['k=2', 'k=2']);
  const history = [];
  for await (const { kind, after } of rowHistory(a.workspace, 'Item', 1)) history.push([kind, after.v]);
  expect(history).toEqual([
    ['changed', '2'],
    ['added', '1']
  ]);
});

test.each([
  [0, 1],
  [1, 0]
])('an edit that is lost to a deletion is in its author’s log, through a hub too (%#)', async (...order) => {
  const [hub, editor, deleter] = await sites(3);
  const pass = (at) => sync([editor, deleter][at], hub, BOTH);
  await hub.add('Item', { k: 'a', v: '1' });
  for (const at of order) await pass(at);
  await deleter.remove('Item', 'a');
  await editor.edit('Item', 'a', { v: '2' });
  for (const at of [...order, ...order]) await pass(at);
  expect([await items(hub, editor, deleter), await editor.conflicts('Item')]).toEqual([
    ['', '', ''],
    [['a', 'v', '2', null]]
  ]);
});

test.each(['source', 'destination'])(
  'undoing a deletion outside the %s’s filter brings the row back as it was there',
  async (side) => {
    const [a, b] = await sites();
    const rule = [itemOf('Item', { [side]: { className: 'Item', filter: ['<', ['property', 'v'], ['const', 3]] } })];
    await load(a.workspace, 'upsert left=1 never=5');
    await sync(a, b, rule);
    await a.edit('Item', 'left', { v: '5' });
    const run = await load(a.workspace, 'delete left never');
    expect([await sync(a, b, rule), await items(b)]).toEqual([CLEAN, ['']]);
    await undoRun(a.workspace, run);
    expect([await sync(a, b, rule), await items(b)]).toEqual([CLEAN, ['left=1']]);
  }
);

test('where edits are put back, a row that was deleted and entered again becomes the source’s row', async () => {
  const [source, copy] = await sites();
  const rule = [itemOf('Item', { cancelDestinationChanges: true })];
  await source.add('Item', { k: 'a', v: '1' });
  await sync(source, copy, rule);
  await copy.remove('Item', 'a');
  await copy.add('Item', { k: 'a', v: '7' });
  expect([await sync(source, copy, rule), await items(copy)]).toEqual([CLEAN, ['a=1']]);
  await source.edit('Item', 'a', { v: '2' });
  expect([await sync(source, copy, rule), await items(copy)]).toEqual([CLEAN, ['a=2']]);
});

test.each([false, true])(
  'an edit that a load hid wins at every site once that is undone (synced: %s)',
  async (synced) => {
    const [a, hub, b] = await sites(3);
    const settle = async () => {
      for (const site of [a, b, a]) expect(await sync(site, hub, BOTH)).toEqual(CLEAN);
      return items(a, hub, b);
    };
    await load(a.workspace, 'upsert k=1');
    await settle();
    await hub.edit('Item', 'k', { v: '2' });
    await b.edit('Item', 'k', { v: '3' });
    const run = await load(a.workspace, 'upsert k=4');
    if (synced) expect(await settle()).toEqual(['k=4', 'k=4', 'k=4']);
    await undoRun(a.workspace, run);
    expect(await settle()).toEqual(['k=3', 'k=3', 'k=3']);
    if (!synced) expect([await a.conflicts('Item'), await b.conflicts('Item')]).toEqual([[], []]);
  }
);

test('a value that lost a conflict does not come back if its own load is undone too', async () => {
  const [a, b] = await sites();
  await load(a.workspace, 'upsert k=1');
  await sync(a, b, BOTH);
  const runs = [await load(b.workspace, 'upsert k=2'), await load(a.workspace, 'upsert k=3')];
  await sync(a, b, BOTH);
  await undoRun(b.workspace, runs[0]);
  await undoRun(a.workspace, runs[1]);
  await sync(a, b, BOTH);
  expect(await items(a, b)).toEqual(['k=1', 'k=1']);
});

test('the undo of an old load is a change of today, and passes windows on the time of change', async () => {
  let days = 0;
  const now = () => time() + days * 86_400_000;
  const [office, hub, far] = await Promise.all([1, 2, 3].map(() => Site.with(TYPES, { now })));
  const pass = async () => {
    await sync(office, hub, ONE_WAY, { interval: 'day' });
    await sync(hub, far, ONE_WAY, { interval: 'day' });
    return items(hub, far);
  };
  await load(office.workspace, 'upsert a=1');
  const wrong = await load(office.workspace, 'upsert a=100');
  expect(await pass()).toEqual(['a=100', 'a=100']);
  days = 3;
  await undoRun(office.workspace, wrong);
  expect(await pass()).toEqual(['a=1', 'a=1']);
});
