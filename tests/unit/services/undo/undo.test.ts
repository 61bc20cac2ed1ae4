import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { formatMessage } from '$lib/messages/wording';
import { TypeCatalog } from '$lib/core/types/object-type';
import { readRun } from '$lib/store/repositories/runs';
import { undoRun } from '$lib/services/undo/undo';
import { planUndo } from '$lib/services/undo/plan';
import { undoScope } from '$lib/services/undo/scope';
import { readKept } from '$lib/store/repositories/variables';
import { Writer } from '$lib/store/commits/writer';
import { failureOf, newWorkspace, resumeNotebook, runNotebook, tableRows } from '../../../support/harness';
import { byHand, idOf, load } from '../../../support/ledger';

const items = async (workspace) => (await tableRows(workspace, 'Item')).map((row) => row.join('=')).join(' ');
const spared = async (workspace, run) =>
  [...(await planUndo(workspace, [run])).get('Item').spared.values()].map(
    (why) => why.writer ?? formatMessage(why, 'en')
  );

test('undoing loads from the last to the first restores the table as it was before each, row ids included', async () => {
  const rows = fc.dictionary(fc.constantFrom(...'abcde'), fc.constantFrom('1', '2.5', '-0.125', ''), { minKeys: 1 });
  const step = fc
    .tuple(fc.constantFrom('upsert', 'upsert', 'insert', 'update', 'replace', 'delete'), rows)
    .map(([mode, values]) => [mode, ...Object.entries(values).map((row) => row.join('='))].join(' '));
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 4 }),
      async (loads) => {
        const workspace = await newWorkspace();
        await load(workspace, 'upsert a=7 b=8');
        const snapshot = () =>
          workspace
            .table('Item')
            .ids()
            .map((id) => [id, workspace.table('Item').row(id)]);
        const history = [];
        for (const steps of loads) history.push({ before: snapshot(), run: await load(workspace, ...steps) });
        for (const { before, run } of history.reverse()) {
          await undoRun(workspace, run);
          expect(snapshot()).toEqual(before);
        }
        workspace.storage.close();
      }
    ),
    { seed: 20250131, numRuns: 40 }
  );
});

test('rows changed or deleted since are listed and left alone, and the rest go back', async () => {
  const workspace = await newWorkspace();
  await load(workspace, 'upsert a=1 b=1 c=1');
  const run = await load(workspace, 'upsert a=2 b=2 c=2 d=2 e=2');
  await byHand(workspace, 'Item', {
    updates: [{ id: idOf(workspace, 'a'), row: ['a', '9'] }],
    deletes: [idOf(workspace, 'c')]
  });
  expect(await spared(workspace, run)).toEqual(['hand', 'hand']);
  await undoRun(workspace, run);
  expect(await items(workspace)).toBe('a=9 b=1');
});

test('the second of three loads of one row is undone only after the third, which leaves the first', async () => {
  const workspace = await newWorkspace();
  const runs = [];
  for (const value of '123') runs.push(await load(workspace, `upsert a=${value}`));
  expect(await failureOf(() => undoRun(workspace, runs[1]))).toContain('used what this load wrote: “ITEMS” of 2025-');
  expect([await items(workspace), (await readRun(workspace, runs[1])).undoneAt]).toEqual(['a=3', undefined]);
  for (const run of [runs[2], runs[1]]) await undoRun(workspace, run);
  expect(await items(workspace)).toBe('a=1');
});

test('loads of different days, and a run that only reads, stand in no one’s way', async () => {
  const workspace = await newWorkspace();
  const rates = async (from, to) => {
    const entries = { LOAD_FROM_DT: `2025-01-${from}`, LOAD_TO_DT: `2025-01-${to}` };
    return (await runNotebook(EXAMPLES.get('cbr-rates'), { workspace, entries })).record.id;
  };
  const [first, second] = [await rates(10, 11), await rates(12, 13)];
  await runNotebook('format: 1\nid: LOOK\ncells: [{ id: all, kind: read, table: CurrencyRate }]', { workspace });
  await undoRun(workspace, first);
  expect(await tableRows(workspace, 'CurrencyRate')).toHaveLength(4);
  const overlapping = await rates(13, 14);
  expect((await undoScope(workspace, second)).later).toEqual([overlapping]);
});

test('a run that is under way on the same table stands in the way, before it has saved', async () => {
  const workspace = await newWorkspace();
  const run = await load(workspace, 'upsert a=1');
  const copy = `format: 1
id: COPY
cells:
  - { id: all, kind: read, table: Item }
  - { id: save, kind: save, table: Item, map: { k: k + "2", v: v } }`;
  let refusal;
  const gate = async (cell) => {
    if (cell !== 'save') return;
    const { later } = await undoScope(workspace, run);
    refusal = await failureOf(() => undoRun(workspace, run, undefined, later));
  };
  await runNotebook(copy, { workspace, gate });
  expect(refusal).toContain('is under way: “COPY”');
});

test('in history with no record of reads, a later load of the table stands in the way, and an undone one is passed', async () => {
  const workspace = await newWorkspace();
  const runs = [];
  for (const value of '123') runs.push(await load(workspace, `upsert a=${value}`));
  const same = await load(workspace, 'upsert a=3');
  await new Writer(workspace, 'hand').once(async (group) => {
    for (const key of await workspace.storage.keys('access/')) group.put(key, null);
    for (const [time, id] of [...runs, same].entries()) {
      const undoneAt = id === runs[1] ? 9 : undefined;
      group.put(`run/${id}`, { ...(await readRun(workspace, id)), startedAt: time, endedAt: time, undoneAt });
    }
  });
  expect((await undoScope(workspace, runs[2])).later).toEqual([same]);
  await undoRun(workspace, runs[2], undefined, [same]);
  expect(await items(workspace)).toBe('a=1');
});

test('earlier values are not mixed with a person’s into a row that breaks its type’s check', async () => {
  const workspace = await newWorkspace();
  const source = (high) => `format: 1
id: SPANS
types:
  - id: Span
    attributes: { k: { type: text }, low: { type: integer }, high: { type: integer } }
    keys: [[k]]
    checks: [{ formula: low <= high, message: It ends too early. }]
cells:
  - { id: one, kind: read, table: Currency, where: code == "USD" }
  - { id: save, kind: save, table: Span, map: { k: code, low: '1', high: '${high}' } }`;
  await runNotebook(source(2), { workspace });
  const { record } = await runNotebook(source(9), { workspace });
  await byHand(workspace, 'Span', { updates: [{ id: 1, row: ['USD', '5', '9'] }] });
  expect(formatMessage((await planUndo(workspace, [record.id])).get('Span').spared.get(1), 'en')).toContain(
    'It ends too early.'
  );
  await undoRun(workspace, record.id);
  expect(await tableRows(workspace, 'Span')).toEqual([['USD', '5', '9']]);
});

test('a row that something has come to refer to stays', async () => {
  const workspace = await newWorkspace();
  const run = await load(workspace, 'upsert a=1 b=1');
  await byHand(workspace, 'Tag', { inserts: [[idOf(workspace, 'b')]] });
  expect(await spared(workspace, run)).toEqual([expect.stringContaining('Tag')]);
  await undoRun(workspace, run);
  expect(await items(workspace)).toBe('b=1');
});

test('a deleted row does not come back over another that has its key now', async () => {
  const workspace = await newWorkspace();
  await load(workspace, 'upsert a=1 b=1');
  const run = await load(workspace, 'delete a b');
  await byHand(workspace, 'Item', { inserts: [['a', '5']] });
  expect(await spared(workspace, run)).toEqual(['Another row now has its earlier key (k).']);
  await undoRun(workspace, run);
  expect(await items(workspace)).toBe('a=5 b=1');
});

test('of two deleted rows with one key, the later comes back', async () => {
  const workspace = await newWorkspace();
  await load(workspace, 'upsert a=1');
  const run = await load(workspace, 'delete a');
  await byHand(workspace, 'Item', { inserts: [['a', '5']] });
  await undoRun(workspace, run, undefined, [await load(workspace, 'delete a')]);
  expect(await items(workspace)).toBe('a=5');
});

test('a value that its retyped attribute cannot hold is not put back', async () => {
  const workspace = await newWorkspace();
  await load(workspace, 'upsert a=1.5 b=1');
  const run = await load(workspace, 'upsert a=2 b=2');
  const [item, ...others] = workspace.types.own;
  const retyped = { ...item, attributes: { ...item.attributes, v: { type: 'integer' } } };
  await new Writer(workspace, 'hand').once((group) => group.defineTypes(new TypeCatalog([retyped, ...others]).own));
  await undoRun(workspace, run);
  expect(await items(workspace)).toBe('a=2 b=1');
});

test('an undone run is marked, takes its kept variables back, and is neither resumed nor undone again', async () => {
  const source = (ending) => `format: 1
id: COUNT
variables: [{ id: N, type: integer, default: '0', keep: true }]
cells:
  - { id: more, kind: set, formula: 'attr("N", attr("N") + 1)' }${ending}`;
  const { workspace } = await runNotebook(source(''));
  const second = await runNotebook(source(''), { workspace });
  await undoRun(workspace, second.record.id);
  expect((await readKept(workspace, ['COUNT/N']))['COUNT/N'].value).toBe('1');
  expect((await readRun(workspace, second.record.id)).undoneAt).toBe(workspace.now());
  expect(await failureOf(() => undoRun(workspace, second.record.id))).toContain('undone already');

  const { record } = await runNotebook(source('\n  - { id: source, kind: file }'), { workspace });
  expect(record.status).toBe('failed');
  await undoRun(workspace, record.id);
  expect(await failureOf(() => resumeNotebook(workspace, record.id))).toContain('undone');
});

test('a run that is under way is not undone', async () => {
  const workspace = await newWorkspace();
  const run = await load(workspace, 'upsert a=1');
  await workspace.storage.claim(run);
  expect(await failureOf(() => undoRun(workspace, run))).toContain('under way');
  expect(await items(workspace)).toBe('a=1');
});
