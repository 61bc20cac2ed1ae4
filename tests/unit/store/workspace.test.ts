import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KEYS } from '$lib/store/format';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { PAGE_ROWS } from '$lib/store/pages/page';
import { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import { failureOf, newWorkspace, NOW, tableRows } from '../../support/harness';
import { BACK_ENDS, watched, writeRecords } from '../../support/storages';

const currency = (code, name = null) => [code, name, null, null];
const numbered = (count) => Array.from({ length: count }, (_, index) => currency(`C${index + 4}`));

async function write(workspace, { inserts = [], updates = [] }, writer = 'test') {
  await workspace.open(['Currency']);
  await new Writer(workspace, writer).once((group) => group.apply({ table: 'Currency', inserts, updates }));
}

async function storedRows(workspace) {
  await workspace.open(['Currency']);
  const table = workspace.table('Currency');
  return table.ids().map((id) => table.stored(id));
}

/** Sets a currency's name, adding the currency if it is new, as a save does. */
const upsert = (writer, code, name) =>
  writer.join((group) => {
    const [id] = writer.table('Currency').find(['code'], [code]);
    const row = currency(code, name);
    group.apply({ table: 'Currency', inserts: id ? [] : [row], updates: id ? [{ id, row }] : [] });
  });

describe.each(BACK_ENDS)('on $name', ({ create }) => {
  test('two who open a new workspace at once set it up once', async () => {
    const open = create();
    const storages = [await open(), await open()];
    const [a, b] = await Promise.all(storages.map((storage) => newWorkspace(storage)));
    expect(b.head).toEqual(a.head);
    expect(await tableRows(b, 'Currency')).toEqual([
      ['EUR', 'Euro', '978', 'R01239'],
      ['RUB', 'Russian rouble', '643', null],
      ['USD', 'US dollar', '840', 'R01235']
    ]);
  });

  test('a workspace stays what it was made as, sample or real', async () => {
    const open = create();
    await Workspace.open(await open(), { sample: true, now: () => NOW });
    expect((await newWorkspace(await open())).head.sample).toBe(true);
  });

  test('rows fill pages across their boundaries, and read back the same after reopening', async () => {
    const open = create();
    const workspace = await newWorkspace(await open());
    const rows = numbered(2 * PAGE_ROWS - 2);
    for (const inserts of [rows.slice(0, PAGE_ROWS - 3), [rows[PAGE_ROWS - 3]], rows.slice(PAGE_ROWS - 2)])
      await write(workspace, { inserts });
    const reopened = await newWorkspace(await open());
    const stored = await storedRows(reopened);
    expect(stored.slice(3).map(({ values }) => values)).toEqual(rows);
    expect(stored).toEqual(await storedRows(workspace));
    expect(reopened.table('Currency').snapshot.pages.map(({ length, revision }) => [length, revision])).toEqual([
      [PAGE_ROWS, 2],
      [PAGE_ROWS, 4],
      [1, 4]
    ]);
    expect(reopened.table('Currency').find(['code'], ['C4097'])).toEqual([4097]);
  });

  test('another tab reloads only the pages that changed, and its index follows', async () => {
    const open = create();
    const [writer, storage] = [await newWorkspace(await open()), watched(await open())];
    await write(writer, { inserts: numbered(2 * PAGE_ROWS) });
    const reader = await newWorkspace(storage);
    await reader.open(['Currency']);
    const find = (code) => reader.table('Currency').find(['code'], [code]);
    expect(find('C5000')).toEqual([5000]);
    await write(writer, { updates: [{ id: 5000, row: currency('NEW') }] });
    storage.reads.length = 0;
    await reader.open([]);
    const pages = storage.reads
      .filter((key) => key.startsWith(KEYS.columns('Currency')))
      .map((key) => Number(key.split('/')[2]));
    expect(new Set(pages)).toEqual(new Set([PAGE_ROWS + 1]));
    expect([find('C5000'), find('NEW')]).toEqual([[], [5000]]);
    storage.reads.length = 0;
    await reader.open([]);
    expect(storage.reads).toEqual(['head']);
  });

  test('two tabs that save the same keys at once neither double nor lose a row', async () => {
    const saves = fc.array(fc.tuple(fc.nat(15), fc.boolean()), { maxLength: 15 });
    await fc.assert(
      fc.asyncProperty(saves, saves, async (...lists) => {
        const open = create();
        const tabs = [await newWorkspace(await open()), await newWorkspace(await open())];
        await write(tabs[0], { inserts: numbered(505) });
        const last = new Map();
        await Promise.all(
          tabs.map(async (tab, at) => {
            const writer = new Writer(tab, `tab${at}`);
            await writer.open(['Currency']);
            for (const [index, [key, flush]] of lists[at].entries()) {
              await upsert(writer, `K${key}`, `${at}.${index}`);
              last.set(`K${key}`, `${at}.${index}`);
              if (flush) await writer.flush();
            }
            await writer.flush();
          })
        );
        const rows = await storedRows(await newWorkspace(await open()));
        expect(rows.slice(508).map(({ values }) => values.slice(0, 2))).toEqual([...last]);
        expect(new Set(rows.map(({ meta }) => meta.sequence)).size).toBe(rows.length);
        for (const tab of tabs) expect(await storedRows(tab)).toEqual(rows);
      }),
      { seed: 3, numRuns: 12 }
    );
  });

  test('a newer format is refused on opening, and by a tab that is already open', async () => {
    const open = create();
    const storage = watched(await open());
    const workspace = await newWorkspace(storage);
    await workspace.open(['Currency']);
    await writeRecords(await open(), [['head', JSON.stringify({ format: 3 })]]);
    const refusal =
      'This workspace has format 3, from a newer Loadbook, and was left as it is. Reload the page, or update Loadbook.';
    expect(await failureOf(() => newWorkspace(storage))).toBe(refusal);
    expect(await failureOf(() => upsert(new Writer(workspace, 'test'), 'JPY', null))).toBe(refusal);
    expect(storage.batches).toHaveLength(1);
  });

  test('a tab whose workspace was cleared or replaced writes nothing more', async () => {
    const open = create();
    const workspace = await newWorkspace(await open());
    await writeRecords(await open(), [['head', null]]);
    const save = () => upsert(new Writer(workspace, 'test'), 'JPY', null);
    expect(await failureOf(save)).toMatch(/^This workspace was deleted or replaced while it was open/);
    await newWorkspace(await open());
    expect(await failureOf(save)).toMatch(/^This workspace was deleted or replaced while it was open/);
  });
});

test('a reader that is overtaken by commits still takes in one commit whole', async () => {
  const storage = await openSqliteStorage();
  const writer = await newWorkspace(storage);
  await write(writer, { inserts: numbered(5000) });
  let turns = 0;
  const overtaken = async (keys) => {
    const values = await storage.read(keys);
    const name = String(++turns);
    if (turns < 6) await write(writer, { updates: [4, 5000].map((id) => ({ id, row: currency(`C${id}`, name) })) });
    return values;
  };
  const reader = await newWorkspace({ ...storage, read: overtaken });
  await reader.open(['Currency']);
  const name = String(reader.head.revision - 2);
  expect([4, 5000].map((id) => reader.table('Currency').row(id)[1])).toEqual([name, name]);
});

test('a row carries its ids, writer, stamps and sequence, and a change stamps only what differs', async () => {
  const workspace = await newWorkspace();
  const { replica } = workspace.head;
  const stamp = (counter) => `0${NOW}-000${counter}-${replica}`;
  await write(workspace, { inserts: [currency('JPY'), currency('CNY')] }, 'first');
  await write(workspace, { updates: [{ id: 4, row: currency('JPY', 'Yen') }] }, 'second');
  const updates = [
    { id: 4, row: ['JPY', 'Yen', '392', null] },
    { id: 5, row: currency('CNY') }
  ];
  await write(workspace, { updates }, 'third');
  const common = { origin: replica, deleted: false, fieldStamps: null, stamp: stamp(0) };
  expect((await storedRows(await newWorkspace(workspace.storage))).slice(2).map(({ meta }) => meta)).toEqual([
    { ...common, originId: 3, writer: 'setup', sequence: 3, stamp: `00000000000000-0000-${replica}` },
    { ...common, originId: 4, writer: 'third', sequence: 7, fieldStamps: { name: stamp(1), number: stamp(2) } },
    { ...common, originId: 5, writer: 'first', sequence: 5 }
  ]);
  expect(await workspace.list(KEYS.changes('first'))).toEqual([
    [{ table: 'Currency', stamp: stamp(0), inserted: [4, 5], updated: [] }]
  ]);
  const updated = [{ id: 4, before: { number: null }, after: { number: '392' }, writer: 'second' }];
  expect(await workspace.list(KEYS.changes('third'))).toEqual([[{ table: 'Currency', stamp: stamp(2), updated }]]);
});

test('a writer sees its own saves at once, and others see them only when they are stored', async () => {
  const storage = watched(await openSqliteStorage());
  const workspace = await newWorkspace(storage);
  const writer = new Writer(workspace, 'test');
  const seen = () => [writer, workspace].map((tables) => tables.table('Currency').find(['code'], ['JPY']));
  let whileStoring;
  storage.beforeWrite = () => (whileStoring = seen());
  await upsert(writer, 'JPY', null);
  await upsert(writer, 'JPY', 'Yen');
  expect(seen()).toEqual([[4], []]);
  await writer.flush();
  expect([whileStoring, seen()]).toEqual([
    [[4], []],
    [[4], [4]]
  ]);
  expect([storage.batches.length, workspace.table('Currency').row(4)]).toEqual([2, currency('JPY', 'Yen')]);
});

test('a group commits and lets go of the lock without being asked', async () => {
  const workspace = await newWorkspace();
  await upsert(new Writer(workspace, 'test'), 'JPY', null);
  (await workspace.storage.lockWrites())();
  expect(workspace.table('Currency').row(4)).toEqual(currency('JPY'));
});

test.each([
  { name: 'QuotaExceededError' },
  { name: 'AbortError', inner: { name: 'QuotaExceededError' } },
  { code: 'SQLITE_FULL' }
])('a failed commit discards its changes and stops that writer, but no other: %j', async (error) => {
  const storage = watched(await openSqliteStorage());
  const workspace = await newWorkspace(storage);
  const before = [structuredClone(workspace.head), await storedRows(workspace)];
  const writer = new Writer(workspace, 'test');
  await upsert(writer, 'JPY', null);
  await upsert(writer, 'USD', 'Buck');
  storage.beforeWrite = () => Promise.reject(error);
  const full = 'There is no room left to save. What was saved before is safe. Free some disk space, and run again.';
  expect(await failureOf(() => writer.flush())).toBe(full);
  storage.beforeWrite = undefined;
  expect(await failureOf(() => upsert(writer, 'CNY', null))).toBe(full);
  expect([workspace.head, await storedRows(workspace)]).toEqual(before);
  await write(workspace, { inserts: [currency('GBP')] });
  expect(workspace.table('Currency').row(4)).toEqual(currency('GBP'));
});

test('one group takes 150,000 rows, and as many log entries', async () => {
  const workspace = await newWorkspace();
  const inserts = numbered(150_000);
  await new Writer(workspace, 'test').once((group) => {
    group.apply({ table: 'Currency', inserts, updates: [] });
    group.append('list/1', inserts);
  });
  const reopened = await newWorkspace(workspace.storage);
  await reopened.open(['Currency']);
  expect([reopened.table('Currency').ids().length, (await reopened.list<unknown[]>('list/')).flat().length]).toEqual([
    150_003, 150_000
  ]);
});

test('a group that only defines types is committed', async () => {
  const workspace = await newWorkspace();
  await new Writer(workspace, 'test').once((group) => group.defineTypes([{ id: 'Thing' }]));
  expect((await newWorkspace(workspace.storage)).types.own).toEqual([{ id: 'Thing' }]);
});
