import { expect, test, vi } from 'vitest';
import { KEYS } from '$lib/store/format';
import { rowHistory } from '$lib/store/repositories/row-history';
import { undoRun } from '$lib/services/undo/undo';
import { newWorkspace } from '../../support/harness';
import { byHand, idOf, load } from '../../support/ledger';

async function story(workspace, id) {
  const events = [];
  for await (const { kind, writer, before, after } of rowHistory(workspace, 'Item', id))
    events.push([kind, writer, before, after]);
  return events;
}

test('a row tells every change, from the latest, with old and new values and who made it', async () => {
  const workspace = await newWorkspace();
  const first = await load(workspace, 'upsert a=1 b=1', 'upsert a=2');
  const id = idOf(workspace, 'a');
  await byHand(workspace, 'Item', { updates: [{ id, row: ['a', '3'] }] });
  await load(workspace, 'upsert a=3 b=4');
  await byHand(workspace, 'Item', { updates: [{ id, row: ['a', null] }] });
  const last = await load(workspace, 'delete a');
  await undoRun(workspace, last);
  expect(await story(workspace, id)).toEqual([
    ['revived', `undo-${last}`, {}, {}],
    ['deleted', last, {}, {}],
    ['changed', 'hand', { v: '3' }, { v: null }],
    ['changed', 'hand', { v: '2' }, { v: '3' }],
    ['changed', first, { v: '1' }, { v: '2' }],
    ['added', first, {}, { k: 'a', v: '1' }]
  ]);
  expect(await story(workspace, 99)).toEqual([]);
});

test('the records of runs that did not write the row are not read', async () => {
  const workspace = await newWorkspace();
  const runs = [];
  for (const key of 'abcdefgh') runs.push(await load(workspace, `upsert ${key}=1`));
  const range = vi.spyOn(workspace.storage, 'range');
  expect(await story(workspace, idOf(workspace, 'c'))).toHaveLength(1);
  expect(range.mock.calls.map(([prefix]) => prefix)).toEqual([KEYS.conversions('Item', 0), KEYS.changes(runs[2])]);
});
