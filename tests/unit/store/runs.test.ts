import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import type { Checkpoint } from '$lib/runtime/run/record';
import { EXAMPLES } from '$lib/examples';
import { formatMessage } from '$lib/messages/wording';
import { KEYS } from '$lib/store/format';
import { storeNotebook } from '$lib/store/repositories/notebooks';
import { latestRun, readLog, readRun } from '$lib/store/repositories/runs';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { failureOf, killedAfter, newWorkspace, runNotebook, tableRows } from '../../support/harness';
import { BACK_ENDS, watched } from '../../support/storages';

const RATES = EXAMPLES.get('cbr-rates');
const JANUARY = { LOAD_FROM_DT: '2025-01-01', LOAD_TO_DT: '2025-01-10' };

const counting = (attributes = 'n: { type: integer }, side: { type: text }, note: { type: text }') => `
format: 1
id: count
start: Count
types:
  - { id: Count, parent: Run, attributes: { N: { type: integer }, LAST: { type: integer } } }
  - { id: Item, attributes: { ${attributes} }, keys: [[n, side]] }
cells:
  - { id: request, kind: request, url: 'http://service.test/{{N}}', perSecond: 1 }
  - { id: read, kind: extract, format: xml, rows: //side, fields: { side: { path: ., type: text } } }
  - { id: save, kind: save, table: Item, map: { n: 'attr("N")', side: side } }
  - { id: more, kind: branch, cases: [{ when: 'attr("N") < attr("LAST")', next: step }], next: end }
  - { id: step, kind: set, formula: 'attr("N", attr("N") + 1)', next: request }
`;

/** Saves two rows a turn. A paced turn waits first, which commits what was gathered. */
function count(workspace, last, { paced = (_) => true, onTurn = async (_) => {} } = {}) {
  let turn = 0;
  const transport = {
    get paced() {
      return paced(turn + 1);
    },
    async send() {
      await onTurn(++turn);
      return { status: 200, headers: {}, bytes: new TextEncoder().encode('<r><side>a</side><side>b</side></r>') };
    }
  };
  return runNotebook(counting(), { workspace, transport, entries: { N: '1', LAST: String(last) } });
}

const items = (turns) =>
  Array.from({ length: turns }, (_, index) => ['a', 'b'].map((side) => [String(index + 1), side, null])).flat();

describe.each(BACK_ENDS)('on $name', ({ create }) => {
  test('a second load changes no row, and writes no page and no change record', async () => {
    const storage = watched(await create()());
    const workspace = await newWorkspace(storage);
    const first = await runNotebook(RATES, { workspace, entries: JANUARY });
    storage.batches.length = 0;
    const second = await runNotebook(RATES, { workspace, entries: JANUARY });
    expect([first, second].map(({ record }) => record.cells.save.saved)).toEqual([
      { new: 20, changed: 0, unchanged: 0, duplicate: 0 },
      { new: 0, changed: 0, unchanged: 20, duplicate: 0 }
    ]);
    const written = storage.batches.flatMap((batch) => [...batch.keys()]);
    expect(written.filter((key) => /^(page|table|changes)\//.test(key))).toEqual([]);
    expect(workspace.table('CurrencyRate').stored(20).meta.writer).toBe(first.record.id);
  });

  test('two runs at once, in two tabs, add each row once between them', async () => {
    const open = create();
    const tabs = [await newWorkspace(await open()), await newWorkspace(await open())];
    const [a, b] = (await Promise.all(tabs.map((tab) => count(tab, 12)))).map(({ record }) => record.cells.save.saved);
    expect([a.new + b.new, a.unchanged + b.unchanged]).toEqual([24, 24]);
    expect(await tableRows(tabs[0], 'Item')).toEqual(items(12));
  });

  test('another tab sees a run as running, and then as it ended, with its log', async () => {
    const open = create();
    const [workspace, other] = [await newWorkspace(await open()), await newWorkspace(await open())];
    const seen = [];
    const onTurn = async () => void seen.push((await latestRun(other, 'count')).status);
    const { record } = await count(workspace, 2, { onTurn });
    expect(seen).toEqual(['running', 'running']);
    expect(await readRun(other, record.id)).toEqual(record);
    expect(await other.read(KEYS.definition(record.definition))).toEqual({ source: counting() });
    const log = (await readLog(other, record.id)).filter(({ cell }) => cell === undefined || cell === 'save');
    expect(log.map(({ message }) => formatMessage(message, 'en'))).toEqual([
      'Started. N = 1, LAST = 2',
      '2 new, 0 changed, 0 unchanged, 0 duplicate',
      '2 new, 0 changed, 0 unchanged, 0 duplicate',
      'Succeeded.'
    ]);
  });
});

test('after any commit the disk holds whole saves, their counts and their checkpoint', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { minLength: 1, maxLength: 8 }), async (pauses) => {
      const storage = watched(await openSqliteStorage());
      await count(await newWorkspace(storage), pauses.length, { paced: (turn) => pauses[turn - 1] });
      const { batches } = storage;
      // The first two commits set the workspace up and store the notebook.
      for (let commits = 3; commits <= batches.length; commits++) {
        const workspace = await killedAfter(batches.slice(0, commits));
        const run = await latestRun(workspace, 'count');
        const saves = run.cells.save?.times ?? 0;
        expect(await tableRows(workspace, 'Item')).toEqual(items(saves));
        expect(run.cells.save?.saved.new ?? 0).toBe(saves * 2);
        expect((await workspace.list(KEYS.changes(run.id))).flat()).toHaveLength(saves);
        const frame = (await workspace.read<Checkpoint>(KEYS.checkpoint(run.id)))?.frames[0];
        expect([run.status, frame?.cell, frame?.parameters.N]).toEqual(
          commits === batches.length
            ? ['succeeded', undefined, undefined]
            : ['interrupted', saves === 0 ? 'request' : 'more', String(saves || 1)]
        );
      }
    }),
    { seed: 4, numRuns: 15 }
  );
});

test.each([
  ['once', (failures) => failures === 0, 'failed'],
  ['for good', () => true, 'interrupted']
])('when a commit fails %s, the run fails with the counts that are on disk', async (_, fails, stored) => {
  const storage = watched(await openSqliteStorage());
  let failures = 0;
  const onTurn = async (turn) => {
    if (turn !== 3) return;
    storage.beforeWrite = () => {
      if (fails(failures++)) throw new Error('disk fault');
    };
  };
  const { record, error, workspace } = await count(await newWorkspace(storage), 6, { onTurn });
  expect([record.status, record.cells.save.saved.new, error]).toEqual([
    'failed',
    4,
    'The workspace could not be written (Error: disk fault). What was saved before is safe; run again.'
  ]);
  for (const view of [workspace, await killedAfter(storage.batches)]) {
    expect(await tableRows(view, 'Item')).toEqual(items(2));
    expect(await readRun(view, record.id)).toMatchObject({ status: stored, cells: { save: { saved: { new: 4 } } } });
  }
});

test('a run stops when another tab reorders the attributes of its table, and no value lands in another column', async () => {
  const workspace = await newWorkspace();
  const other = await newWorkspace(workspace.storage);
  const reordered = counting('n: { type: integer }, note: { type: text }, side: { type: text }');
  const onTurn = async (turn) => {
    if (turn === 2) await storeNotebook(other, parseNotebook(reordered), reordered, 'update');
  };
  const { record, error } = await count(workspace, 3, { onTurn });
  expect([record.cells.save.saved.new, error]).toEqual([
    2,
    'The type Item was changed while this run was using it. What was saved before is safe; run again.'
  ]);
  expect(await tableRows(other, 'Item')).toEqual([
    ['1', null, 'a'],
    ['1', null, 'b']
  ]);
});

test('a run goes on when another tab adds a type that it does not use', async () => {
  const workspace = await newWorkspace();
  const other = await newWorkspace(workspace.storage);
  const onTurn = async () => void (await storeNotebook(other, parseNotebook(RATES), RATES, 'add'));
  expect((await count(workspace, 3, { onTurn })).record.status).toBe('succeeded');
});

test('refused parameters leave no run behind', async () => {
  const workspace = await newWorkspace();
  const entries = { LOAD_FROM_DT: '2025-01-02', LOAD_TO_DT: '2025-01-01' };
  expect(await failureOf(() => runNotebook(RATES, { workspace, entries }))).toMatch(
    /^The run was not started\. .*The first date must not be after the last\.$/
  );
  expect(await workspace.list('run/')).toEqual([]);
});
