import { BY_SYNC } from '$lib/store/commits/commit-group';
import { KEYS } from '$lib/store/format';
import { existenceOf, globalIdsOf } from '$lib/store/pages/row-meta';
import { hasSeen, justAfter, stamp, succeeding } from '$lib/store/commits/stamp';
import { Writer } from '$lib/store/commits/writer';
import { expect, test } from 'vitest';
import { newWorkspace, NOW } from '../../support/harness';
import { storedText } from '../../support/storages';

const NOTE = { id: 'Note', attributes: { title: { type: 'text' }, body: { type: 'text' } }, keys: [['title']] };
const none = { table: 'Note', inserts: [], updates: [] };

async function notes(...titles) {
  const workspace = await newWorkspace();
  const write = (work, writer = 'hand') => new Writer(workspace, writer).once(work);
  await write((group) => group.defineTypes([NOTE]));
  await workspace.open(['Note']);
  await write((group) => group.apply({ ...none, inserts: titles.map((title) => [title, null]) }), 'first');
  return { workspace, write, table: workspace.table('Note') };
}

test('a deleted row is unseen, frees its key, and keeps its values on disk', async () => {
  const { workspace, write, table } = await notes('a', 'b');
  expect(table.find(['title'], ['a'])).toEqual([1]);
  await write((group) => {
    group.apply({ ...none, deletes: [1, 1] });
    expect([group.table('Note').ids(), group.table('Note').find(['title'], ['a'])]).toEqual([[2], []]);
  });
  expect([table.row(1), table.find(['title'], ['a'])]).toEqual([undefined, []]);
  expect(await workspace.list(KEYS.changes('hand'))).toMatchObject([[{ deleted: [{ id: 1, writer: 'first' }] }]]);
  const reopened = await newWorkspace(workspace.storage);
  await reopened.open(['Note']);
  expect(reopened.table('Note').stored(1)).toMatchObject({ values: ['a', null], meta: { deleted: true } });
});

test('an update brings a deleted row back, even with the same values', async () => {
  const { workspace, write, table } = await notes('a');
  await write((group) => group.apply({ ...none, deletes: [1] }));
  const deletedAt = existenceOf(table.stored(1).meta);
  await write((group) => group.apply({ ...none, updates: [{ id: 1, row: ['a', null] }] }), 'back');
  expect(table.find(['title'], ['a'])).toEqual([1]);
  expect(existenceOf(table.stored(1).meta) > deletedAt).toBe(true);
  expect(await workspace.list(KEYS.changes('back'))).toMatchObject([[{ updated: [{ id: 1, revived: true }] }]]);
});

test('rows are listed in the order of writing, across pages, with deletes', async () => {
  const { write, table } = await notes(...Array.from({ length: 1200 }, (_, at) => `n${at}`));
  const { sequence } = table;
  await write((group) => group.apply({ ...none, updates: [{ id: 1100, row: ['x', null] }], deletes: [3] }));
  expect(table.writtenAfter(sequence, 10)).toEqual({ ids: [1100, 3], count: 2 });
  expect(table.writtenAfter(0, 3)).toEqual({ ids: [1, 2, 4], count: 1200 });
  expect(table.writtenAfter(0, 0)).toEqual({ ids: [], count: 1200 });
});

test('a merged row keeps its stamps and global ids, and a later edit is stamped after them', async () => {
  const { workspace, write, table } = await notes('a');
  const ahead = stamp(NOW + 60_000, 7, 'elsewhere');
  const meta = { origin: 'elsewhere', originId: 9, aliases: 'third:4', via: 'link', writer: BY_SYNC, stamp: ahead };
  await write(
    (group) =>
      group.merge('Note', undefined, { values: ['b', 'x'], meta: { ...meta, fieldStamps: null, deleted: false } }),
    BY_SYNC
  );
  expect([table.findGlobal('elsewhere:9'), table.findGlobal('third:4')]).toEqual([[2], [2]]);
  expect(table.writtenAfter(0, 10, 'link').ids).toEqual([1]);
  expect(await workspace.list(KEYS.changes(BY_SYNC))).toMatchObject([[{ inserted: [2, 2] }]]);

  await write((group) => group.apply({ ...none, updates: [{ id: 2, row: ['b', 'y'] }] }));
  const { body } = table.stored(2).meta.fieldStamps;
  expect([body > ahead, hasSeen(body, ahead)]).toEqual([true, true]);
  expect(table.writtenAfter(0, 10, 'link').ids).toEqual([1, 2]);
});

test('a stamp tells what its writer had seen', () => {
  const [a1, b2, a3, c4] = [stamp(1, 0, 'a'), stamp(2, 0, 'b'), stamp(3, 0, 'a'), stamp(4, 0, 'c')];
  const last = succeeding(succeeding(a1, b2), c4);
  expect([a1, b2, a3].map((each) => hasSeen(last, each))).toEqual([true, true, false]);
  expect([c4, justAfter(last), last, stamp(4, 1, 'a')].sort()).toEqual([c4, last, justAfter(last), stamp(4, 1, 'a')]);
});

test('a dropped table keeps no values, syncs nothing, and never gives an id again', async () => {
  const { workspace, write, table } = await notes('private');
  expect(await storedText(workspace.storage)).toContain('private');
  const [globalId] = globalIdsOf(table.stored(1).meta);
  await write(async (group) => {
    await group.dropTable('Note');
    group.defineTypes([]);
  });
  expect(await storedText(workspace.storage)).not.toContain('private');
  await write((group) => group.defineTypes([NOTE]));
  await workspace.open(['Note']);
  await write((group) => group.apply({ ...none, inserts: [['new', null]] }));
  const again = workspace.table('Note');
  expect([again.ids(), again.writtenAfter(0, 10).ids, again.findGlobal(globalId)]).toEqual([[2], [2], []]);
});

test('rewritten columns reach another tab, and a renamed attribute keeps its stamps', async () => {
  const { workspace, write, table } = await notes('a');
  await write((group) => group.apply({ ...none, updates: [{ id: 1, row: ['a', 'x'] }] }));
  const { body } = table.stored(1).meta.fieldStamps;
  const tab = await newWorkspace(workspace.storage);
  await tab.open(['Note']);
  await write((group) => {
    const renamed = { ...NOTE, attributes: { title: { type: 'text' }, text: { type: 'text' } } };
    const type = workspace.types.with([renamed]).get('Note');
    group.rewriteColumns(type, ({ title, body }) => ({ title, text: body }), new Map([['body', 'text']]));
    group.defineTypes([renamed]);
  });
  await tab.open([]);
  expect(tab.table('Note').stored(1)).toMatchObject({ values: ['a', 'x'], meta: { fieldStamps: { text: body } } });
});
