import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fail } from '$lib/core/error';
import { RECORD_SIZE } from '$lib/store/backends/storage';
import { Writer } from '$lib/store/commits/writer';
import { KEYS } from '$lib/store/format';
import { PAGE_ROWS } from '$lib/store/pages/page';
import { Batch } from '$lib/table/batch';
import { failureOf, newWorkspace } from '../../support/harness';
import { changeType, withAttributes } from '../../support/type-edits';
import { BACK_ENDS, watched, writeRecords } from '../../support/storages';

const NOTE = { id: 'Note', attributes: { n: { type: 'integer' }, body: { type: 'text' } }, keys: [['n']] };
const numbered = (count, first = 1) => Array.from({ length: count }, (_, at) => [String(first + at), `text ${at % 7}`]);

async function notes(rows, storage?) {
  const workspace = await newWorkspace(storage);
  await new Writer(workspace, 'hand').once((group) => group.defineTypes([NOTE]));
  await workspace.open(['Note']);
  const write = (changes) =>
    new Writer(workspace, 'hand').once((group) => group.apply({ table: 'Note', inserts: [], updates: [], ...changes }));
  await write({ inserts: batchOf(workspace, rows) });
  return { workspace, write };
}

const batchOf = (workspace, rows) => Batch.fromRows(workspace.types.get('Note').attributes, rows);

async function reopened({ storage }) {
  const workspace = await newWorkspace(storage);
  await workspace.open(['Note']);
  return workspace.table('Note');
}

test('a table equals a simple model of it after any writes, in the draft, when committed and when reopened', async () => {
  const step = fc.record({
    added: fc.constantFrom(0, 1, 300, PAGE_ROWS - 1),
    asBatch: fc.boolean(),
    // Every so many rows are changed, and deleted.
    changed: fc.constantFrom(1, 1001, 9999),
    deleted: fc.constantFrom(3, 1500, 9999),
    commit: fc.boolean()
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 3 }), async (steps) => {
      const model = new Map(numbered(PAGE_ROWS + 1).map((row, at) => [at + 1, row]));
      const { workspace } = await notes([...model.values()]);
      const writer = new Writer(workspace, 'test');
      let lastId = model.size;
      const expectModel = (table) => {
        const misplaced = [...model].filter(([id, [n]]) => String(table.find(['n'], [n])) !== String(id));
        expect([misplaced, table.find(['n'], ['3'])]).toEqual([[], model.get(3)?.[0] === '3' ? [3] : []]);
        expect([table.ids(), table.batch().toRows()].join()).toBe([[...model.keys()], [...model.values()]].join());
      };
      for (const [turn, { added, asBatch, changed, deleted, commit }] of steps.entries()) {
        const every = (count) => [...model.keys()].filter((id) => id % count === 0).reverse();
        const updates = every(changed).map((id) => ({ id, row: [String(-id), turn ? `turn ${turn}` : null] }));
        const [deletes, rows] = [every(deleted), numbered(added, lastId + 1)];
        const inserts = asBatch ? batchOf(workspace, rows) : rows;
        await writer.join((group) => {
          group.apply({ table: 'Note', inserts, updates, deletes });
          for (const { id, row } of updates) model.set(id, row);
          for (const id of deletes) model.delete(id);
          for (const row of rows) model.set(++lastId, row);
          expectModel(group.table('Note'));
        });
        if (commit) await writer.flush();
      }
      await writer.flush();
      for (const table of [workspace.table('Note'), await reopened(workspace)]) expectModel(table);
      const { ids } = workspace.table('Note').writtenAfter(0, Infinity);
      expect(new Set(ids.map((id) => workspace.table('Note').meta(id).sequence)).size).toBe(lastId);
    }),
    { seed: 5, numRuns: 6 }
  );
});

test('a page is bounded by size, and is split when its texts grow', async () => {
  const long = (n) => [String(n), String(n).repeat(0.4 * RECORD_SIZE)];
  const { workspace, write } = await notes([1, 2, 3].map(long));
  await write({ inserts: numbered(4, 4) });
  await write({ updates: [4, 5, 6].map((id) => ({ id, row: long(id) })) });
  const table = await reopened(workspace);
  expect(table.snapshot.pages.map(({ length }) => length)).toEqual([2, 2, 3]);
  expect(table.batch().toRows()).toEqual([...[1, 2, 3, 4, 5, 6].map(long), ['7', 'text 3']]);
  expect(workspace.table('Note').find(['n'], ['6'])).toEqual([6]);
});

test('an index on a value that many rows share stays right while most of them change', async () => {
  const { workspace, write } = await notes(numbered(1400));
  const found = (body) => workspace.table('Note').find(['body'], [body]).length;
  expect(found('text 0')).toBe(200);
  for (const first of [1, 301, 601, 901])
    await write({ updates: numbered(300, first).map(([n]) => ({ id: Number(n), row: [n, 'same'] })) });
  expect([found('text 0'), found('same')]).toEqual([28, 1200]);
});

test('an index finds the values that another tab has converted, though the type ends as it began', async () => {
  const { workspace } = await notes([['1', '007']]);
  await changeType(workspace, 'Note');
  expect(workspace.table('Note').find(['body'], ['007'])).toEqual([1]);
  const other = await newWorkspace(workspace.storage);
  for (const type of ['integer', 'text']) await changeType(other, 'Note', {}, withAttributes({ body: { type } }));
  await workspace.open([]);
  const table = workspace.table('Note');
  expect([table.row(1), table.find(['body'], ['7'])]).toEqual([['1', '7'], [1]]);
});

test('a write that fails midway leaves nothing of itself', async () => {
  const { workspace, write } = await notes(numbered(2));
  const row = (at) => (at === 0 ? ['1', 'new'] : fail('value.divisionByZero'));
  expect(await failureOf(() => write({ updates: { length: 2, ids: [1, 2], row } }))).toBe('Division by zero.');
  for (const table of [workspace.table('Note'), await reopened(workspace)])
    expect(table.batch().toRows()).toEqual(numbered(2));
});

test('a change writes only the columns that it changes, and only those of its page', async () => {
  const storage = watched(await BACK_ENDS[1].create()());
  const { write } = await notes(numbered(PAGE_ROWS + 1), storage);
  await write({ updates: [{ id: 2, row: ['2', 'new'] }] });
  expect([...storage.batches.at(-1).keys()].filter((key) => key.startsWith(KEYS.columns('Note')))).toEqual(
    ['#meta', 'body'].map((name) => KEYS.column('Note', 1, name))
  );
});

describe.each(BACK_ENDS)('on $name', ({ create }) => {
  test('a part of a table is read alone, and is refused once a commit has replaced it', async () => {
    const connect = create();
    const { write } = await notes(numbered(PAGE_ROWS + 2), await connect());
    const storage = watched(await connect());
    const reader = await newWorkspace(storage);
    const snapshot = await reader.snapshot('Note');
    expect(await reader.load(snapshot, { columns: ['body'], ids: [PAGE_ROWS + 2] })).toBe(true);
    expect([snapshot.count, snapshot.value(PAGE_ROWS + 2, 'body')]).toEqual([PAGE_ROWS + 2, 'text 2']);
    expect(storage.reads.filter((key) => key.startsWith('column/'))).toEqual([
      KEYS.column('Note', PAGE_ROWS + 1, 'body')
    ]);
    await write({ deletes: [1] });
    expect(await reader.load(snapshot, { columns: ['n'] })).toBe(false);
    const later = await reader.snapshot('Note');
    expect(await reader.load(later, { columns: ['n'] })).toBe(true);
    expect(later.batch(['n']).slice(0, 2).toRows()).toEqual([['2'], ['3']]);
  });

  const key = KEYS.column('Note', PAGE_ROWS + 1, 'n');
  test.each([
    ['changed', (bytes) => new Uint8Array(bytes).map((byte, at) => (at === 20 ? byte ^ 1 : byte))],
    ['missing', () => null],
    ['text', () => '{}'],
    ['that of another page', (_, other) => other]
  ])('a record that is %s fails the opening of its table, and of no other', async (_, damage) => {
    const { workspace } = await notes(numbered(2 * PAGE_ROWS), await create()());
    const { storage } = workspace;
    await writeRecords(storage, [[key, damage(...(await storage.read([key, KEYS.column('Note', 1, 'n')])))]]);
    const tab = await newWorkspace(storage);
    expect(await failureOf(() => tab.open(['Note']))).toBe(
      'The stored rows 4,097–8,192 of Note are damaged or missing, so the table cannot be read. Restore your last backup.'
    );
    await tab.open(['Currency']);
    expect(tab.table('Currency').ids()).toEqual([1, 2, 3]);
  });
});
