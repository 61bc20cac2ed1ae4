import fc from 'fast-check';
import { expect, test } from 'vitest';
import { undoRun } from '$lib/services/undo/undo';
import { undoScope } from '$lib/services/undo/scope';
import { readKept } from '$lib/store/repositories/variables';
import { failureOf, newWorkspace, runNotebook, tableRows } from '../../../support/harness';
import { byHand, idOf } from '../../../support/ledger';

/** A load saves `v`, or the next value of a kept counter, for some keys. It may then total the stored table. */
function notebookOf({ mode, counts, totals }) {
  const value = mode === 'delete' ? '' : counts ? ', v: attr("N")' : ', v: v';
  return `format: 1
id: ITEMS
types:
  - { id: Item, attributes: { k: { type: text }, v: { type: integer }, note: { type: text } }, keys: [[k]] }
  - { id: Total, attributes: { name: { type: text }, sum: { type: integer } }, keys: [[name]] }
variables: [${counts ? "{ id: N, type: integer, default: '0', keep: true }" : ''}]
cells:
  - { id: source, kind: file }
  - { id: rows, kind: extract, format: csv, fields: { k: text, v: integer } }
  ${counts ? `- { id: count, kind: set, formula: 'attr("N", attr("N") + 1)' }` : ''}
  - { id: save, kind: save, table: Item, mode: ${mode}, map: { k: k${value} } }
  ${totals ? TOTALS : ''}`;
}
const TOTALS = `- { id: stored, kind: read, table: Item }
  - { id: sum, kind: transform, steps: [{ kind: aggregate, values: { sum: { take: sum, of: v } } }] }
  - { id: save_sum, kind: save, table: Total, map: { name: '"all"', sum: sum ?? 0 } }`;

/** Plays the history with its undone loads left out. Of those, only a row that a person has since edited stays. */
function modelOf(history) {
  const state = { items: new Map(), counter: undefined, total: undefined };
  const { items } = state;
  for (const event of history) {
    if (event.undone) for (const [k, v] of event.adopted) items.set(k, { v, note: null, added: { by: event, v } });
    else if (event.mode) playLoad(state, event);
    else if (event.deletes) items.delete(event.k);
    else items.set(event.k, { v: null, note: null, ...items.get(event.k), ...event.values });
  }
  return state;
}

function playLoad(state, load) {
  const { items } = state;
  const { mode, rows, counts, totals } = load;
  if (counts) state.counter = (state.counter ?? 0) + 1;
  if (mode === 'replace') for (const k of items.keys()) if (!(k in rows)) items.delete(k);
  for (const k of Object.keys(rows)) {
    const v = counts ? state.counter : rows[k];
    if (mode === 'delete') items.delete(k);
    else if (items.has(k)) items.get(k).v = mode === 'insert' ? items.get(k).v : v;
    else if (mode !== 'update') items.set(k, { v, note: null, added: { by: load, v } });
  }
  if (totals) state.total = [...items.values()].reduce((sum, { v }) => sum + (v ?? 0), 0);
}

async function expectModel(workspace, history) {
  const { items, counter, total } = modelOf(history);
  const text = (value) => value?.toString();
  expect({
    items: (await tableRows(workspace, 'Item')).sort(),
    total: (await tableRows(workspace, 'Total'))[0]?.[1],
    counter: (await readKept(workspace, ['ITEMS/N']))['ITEMS/N']?.value
  }).toEqual({
    items: [...items].map(([k, { v, note }]) => [k, text(v) ?? null, note]).sort(),
    total: text(total),
    counter: text(counter)
  });
}

const key = fc.constantFrom(...'abcd');
const seldom = fc.nat(4).map((n) => n === 4);
const loads = fc.record({
  mode: fc.constantFrom('upsert', 'upsert', 'upsert', 'insert', 'update', 'replace', 'delete'),
  rows: fc.dictionary(key, fc.integer({ min: 1, max: 3 }), { minKeys: 1, maxKeys: 2 }),
  counts: seldom,
  totals: seldom
});
const events = fc.oneof(
  { weight: 5, arbitrary: loads },
  { weight: 2, arbitrary: fc.record({ k: key, edits: fc.constantFrom('v', 'note', 'deletes') }) },
  { weight: 3, arbitrary: fc.record({ undo: fc.nat(9), withLater: fc.boolean() }) }
);

async function editByHand(workspace, history, { k, edits }) {
  const stored = modelOf(history).items.get(k);
  const id = idOf(workspace, k);
  if (edits === 'deletes') {
    if (stored) await byHand(workspace, 'Item', { deletes: [id] });
    return stored && history.push({ k, deletes: true });
  }
  // A value that no other write gives, as an edit that changes nothing is none.
  const values = edits === 'v' ? { v: 100 + history.length } : { note: `note ${history.length}` };
  const { v, note } = { v: null, note: null, ...stored, ...values };
  const row = [k, v?.toString() ?? null, note];
  await byHand(workspace, 'Item', stored ? { updates: [{ id, row }] } : { inserts: [row] });
  stored?.added?.by.adopted.set(k, stored.added.v);
  history.push({ k, values: stored ? values : { v, note, added: undefined } });
}

test('any order of undoing equals never having run those loads, or is refused with a run that stands in the way', async () => {
  const seen = { refused: 0, outOfOrder: 0, together: 0 };
  const law = fc.asyncProperty(loads, fc.array(events, { minLength: 5, maxLength: 12 }), async (first, rest) => {
    const workspace = await newWorkspace();
    const history = [];
    const standing = () => history.filter(({ mode, undone }) => mode && !undone);
    for (const event of [first, ...rest]) {
      if ('mode' in event) {
        const source = ['k,v', ...Object.entries(event.rows)].join('\n');
        const { record, error } = await runNotebook(notebookOf(event), { workspace, files: { source } });
        expect(error).toBeUndefined();
        history.push({ ...event, id: record.id, adopted: new Map() });
      } else if ('edits' in event) await editByHand(workspace, history, event);
      else if (standing().length > 0) {
        const at = event.undo % standing().length;
        const [{ id }, ...after] = standing().slice(at);
        const { later } = await undoScope(workspace, id);
        expect(after.map((each) => each.id)).toEqual(expect.arrayContaining(later));
        if (later.length > 0 && !event.withLater) {
          expect(await failureOf(() => undoRun(workspace, id))).toContain('A later run has used what this load wrote');
          seen.refused++;
        } else {
          await undoRun(workspace, id, undefined, later);
          for (const load of history) load.undone ||= load.id === id || later.includes(load.id);
          if (later.length > 0) seen.together++;
          if (after.length > later.length) seen.outOfOrder++;
        }
      }
      await expectModel(workspace, history);
    }
    for (const load of standing().reverse()) {
      await undoRun(workspace, load.id);
      load.undone = true;
      await expectModel(workspace, history);
    }
    workspace.storage.close();
  });
  await fc.assert(law, { seed: 20250211, numRuns: 80 });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(5);
}, 60_000);
