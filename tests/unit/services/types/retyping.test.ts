import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writtenType } from '$lib/store/repositories/forms';
import { rowHistory } from '$lib/store/repositories/row-history';
import { saveType } from '$lib/services/types/types';
import { undoRun } from '$lib/services/undo/undo';
import { newWorkspace, runNotebook, tableRows } from '../../../support/harness';
import { notebook, reading, rowsXml } from '../../../support/notebooks';

/** Saves `v` of the rows `k0`, `k1` and so on, and gives the run. */
async function load(workspace, values, type = 'text') {
  const types = [{ id: 'Item', attributes: { k: { type: 'text' }, v: { type } }, keys: [['k']] }];
  const cells = [
    ...reading({ k: 'text', v: type }),
    { id: 'save', kind: 'save', table: 'Item', map: { k: 'k', v: 'v' } }
  ];
  const files = { source: rowsXml(values.map((v, at) => ({ k: `k${at}`, v }))) };
  return (await runNotebook(notebook(cells, { types }), { workspace, files })).record.id;
}

async function changeTo(workspace, attributes, renames = {}) {
  const was = await writtenType(workspace, 'Item');
  const definition = { ...was, attributes: { k: { type: 'text' }, ...attributes } };
  const change = { definition, was, renames: new Map(Object.entries<string>(renames)), timeZone: 'UTC' };
  const review = await saveType(workspace, change);
  return { review, accept: async () => review && saveType(workspace, change, { accepted: review }) };
}

const retype = async (workspace, type) => (await changeTo(workspace, { v: { type } })).accept();
const values = async (workspace) => (await tableRows(workspace, 'Item')).map(([, value]) => value);

async function story(workspace, name = 'v') {
  const events = [];
  for await (const { kind, before, after } of rowHistory(workspace, 'Item', 1))
    events.push([kind, before[name], after[name]]);
  return events;
}

test.each([
  ['text', '31.12.2024 09:05', 'date', '2024-12-31'],
  ['text', '1.10', 'decimal', '1.1'],
  ['text', '12E3', 'decimal', '12000'],
  ['text', '007', 'integer', '7'],
  ['text', 'да', 'boolean', true],
  ['integer', '1', 'boolean', true],
  ['datetime', '2024-12-31T09:05:00Z', 'date', '2024-12-31']
])('the %s %s is shown before it becomes the %s %s, and stays in history', async (from, old, to, converted) => {
  const workspace = await newWorkspace();
  await load(workspace, [old, null], from);
  const { review, accept } = await changeTo(workspace, { v: { type: to } });
  expect(review.conversions).toMatchObject([{ count: 1, rows: [{ key: 'k0', from: old, to: String(converted) }] }]);
  expect(await values(workspace)).toEqual([old, null]);
  await accept();
  expect(await values(workspace)).toEqual([converted, null]);
  expect(await story(workspace)).toEqual([
    ['converted', old, converted],
    ['added', undefined, old]
  ]);
});

test('earlier values keep their text through further changes of type and id, until the attribute is removed', async () => {
  const workspace = await newWorkspace();
  for (const value of ['12E3', 'none', '2.50']) await load(workspace, [value]);
  await retype(workspace, 'decimal');
  await load(workspace, ['3'], 'decimal');
  await (await changeTo(workspace, { w: { type: 'integer' } }, { v: 'w' })).accept();
  expect(await story(workspace, 'w')).toEqual([
    ['changed', '2.5', '3'],
    ['converted', '2.50', '2.5'],
    ['changed', 'none', '2.50'],
    ['changed', '12E3', 'none'],
    ['added', undefined, '12E3']
  ]);
  await (await changeTo(workspace, {})).accept();
  expect(JSON.stringify(await workspace.storage.range('changes/'))).not.toMatch(/12E3|2\.50/);
});

test('an undo does not restore text that only looks like a date', async () => {
  const workspace = await newWorkspace();
  await load(workspace, ['2024-13-45']);
  const run = await load(workspace, ['2024-12-31']);
  await retype(workspace, 'date');
  await undoRun(workspace, run);
  expect(await values(workspace)).toEqual(['2024-12-31']);
});

test('undoing loads after a conversion gives what converting after the undo gives', async () => {
  const loads = fc.array(
    fc.array(fc.constantFrom('1.10', '1.1', '12E3', '007', '7', null), { minLength: 1, maxLength: 3 }),
    {
      minLength: 1,
      maxLength: 3
    }
  );
  const law = fc.asyncProperty(loads, fc.nat(2), async (all, kept) => {
    const results = [];
    for (const convertsFirst of [true, false]) {
      const workspace = await newWorkspace();
      const runs = [];
      for (const each of all) runs.push(await load(workspace, each));
      if (convertsFirst) await retype(workspace, 'decimal');
      for (const run of runs.slice(kept).reverse()) await undoRun(workspace, run);
      if (!convertsFirst) await retype(workspace, 'decimal');
      results.push(await tableRows(workspace, 'Item'));
    }
    expect(results[0]).toEqual(results[1]);
  });
  await fc.assert(law, { seed: 14, numRuns: 30 });
});
