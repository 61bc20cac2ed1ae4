import fc from 'fast-check';
import { expect, test } from 'vitest';
import { say } from '$lib/messages/wording';
import { TypeCatalog } from '$lib/model/object-type';
import { readRun } from '$lib/store/runs';
import { undoRun } from '$lib/store/undo';
import { planUndo } from '$lib/store/undo-plan';
import { readKept } from '$lib/store/variables';
import { Writer } from '$lib/store/writer';
import { failureOf, newWorkspace, resumeNotebook, runNotebook, tableRows } from '../../support/harness';
import { byHand, idOf, load } from './ledger';

const items = async (workspace) => (await tableRows(workspace, 'Item')).map((row) => row.join('=')).join(' ');
const spared = async (workspace, run) =>
  [...(await planUndo(workspace, run)).get('Item').spared.values()].map((why) => why.writer ?? say(why, 'en'));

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
  const later = await load(workspace, 'upsert d=3');
  expect(await spared(workspace, run)).toEqual(['hand', 'hand', later]);
  await undoRun(workspace, run);
  expect(await items(workspace)).toBe('a=9 b=1 d=3');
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
