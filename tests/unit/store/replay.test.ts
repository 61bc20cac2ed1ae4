import { expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { say } from '$lib/messages/wording';
import { addKeys } from '$lib/store/add-keys';
import { correctRejected, discardRejected, rejectedIn, runsWithRejected } from '$lib/store/rejected';
import { replayRejected } from '$lib/store/replay';
import { undoRun } from '$lib/store/undo';
import { Pacer } from '$lib/transport/pacer';
import { envelope } from '../../support/bank';
import { failureOf, runNotebook, tableRows, testClock } from '../../support/harness';
import { answering } from '../engine/notebooks';
import { runOver, transform, written } from '../engine/steps/shaping';

const types = [
  {
    id: 'Item',
    attributes: { code: { type: 'text' }, currency: { type: 'reference', to: 'Currency' }, n: { type: 'integer' } },
    keys: [['code']]
  }
];
const rejects = { percent: 70 };
const known = {
  kind: 'lookup',
  field: 'currency',
  table: 'Currency',
  match: { code: 'currency' },
  required: true,
  rejects
};
const save = (rest = {}) => ({
  id: 'save',
  kind: 'save',
  table: 'Item',
  map: { code: 'code', currency: 'currency', n: 'n' },
  ...rest
});
const SOURCE = 'code currency n | a USD 1 | b JPY 2 | c GBP 3';

function handle({ workspace, record }, cell) {
  const choice = { run: record.id, notebook: record.notebook, cell };
  const settings = { transport: answering(), pacer: new Pacer(testClock()), signal: new AbortController().signal };
  return {
    workspace,
    choice,
    replay: (more = {}) => replayRejected(workspace, choice, { ...settings, ...more }),
    track: (...codes) =>
      addKeys(workspace, {
        table: 'Currency',
        attributes: ['code'],
        keys: codes.map((code) => [code]),
        timeZone: 'UTC'
      }),
    table: async (id = 'Item') => written(await tableRows(workspace, id)),
    async waiting() {
      const all = await Promise.all((await runsWithRejected(workspace)).map((run) => rejectedIn(workspace, run)));
      return all.flat().filter(({ state }) => state === 'waiting');
    }
  };
}

const load = async (cells, cell = 'out', source = SOURCE) => handle(await runOver({ source }, cells, { types }), cell);

test('a mended row is saved, and one that is still bad waits once, under the replay', async () => {
  const { replay, track, table, waiting } = await load([transform(known), save()]);
  await track('JPY');
  expect(await replay()).toEqual({ passed: 1, rejectedAgain: 1 });
  expect(await table()).toBe('a USD 1 | b JPY 2');
  expect((await waiting()).map(({ row }) => row[0])).toEqual(['c']);
  expect(await failureOf(replay)).toContain('already been replayed');
});

test('two replays at once take no row twice', async () => {
  const { replay, track } = await load([save({ rejects })], 'save');
  await track('JPY', 'GBP');
  const results = await Promise.allSettled([replay(), replay()]);
  expect(results.map((result) => result.value?.passed).sort()).toEqual([2, undefined]);
});

test('a replay that fails leaves its rows waiting', async () => {
  const { replay, track, waiting } = await load(
    [transform(known), save()],
    'out',
    'code currency n | a USD 1 | b JPY x'
  );
  await track('JPY');
  expect(say((await replay({ overwrite: true })).error, 'en')).toContain('“x” is not a number');
  expect(await waiting()).toHaveLength(1);
});

test('a replay into a replace deletes nothing', async () => {
  const { replay, track, table } = await load([transform(known), save({ mode: 'replace' })]);
  await track('JPY', 'GBP');
  await replay();
  expect(await table()).toBe('a USD 1 | b JPY 2 | c GBP 3');
});

test('a row that a later load stored is overwritten only when that is confirmed', async () => {
  const cells = [transform(known), save()];
  const { replay, track, table, workspace } = await load(cells);
  await track('JPY', 'GBP');
  await runOver({ source: 'code currency n | b JPY 20' }, cells, { types, workspace });
  expect([(await replay()).overwrites, await table()]).toEqual([1, 'a USD 1 | b JPY 20']);
  await replay({ overwrite: true });
  expect(await table()).toBe('a USD 1 | b JPY 2 | c GBP 3');
});

test('rows are never replayed into a total of their own', async () => {
  const total = {
    ...transform({ kind: 'aggregate', values: { n: { take: 'count' } }, skipUnknown: true }),
    id: 'total'
  };
  const saveTotal = save({ id: 'save_total', map: { code: '"all"', n: 'n' } });
  const blocked = await load([transform(known), total, saveTotal]);
  expect(await failureOf(blocked.replay)).toContain('the cell total needs all the rows');

  const { replay, track, table } = await load([transform(known), save(), total, saveTotal]);
  await track('JPY', 'GBP');
  expect((await replay()).stoppedAt).toBe('total');
  expect(await table()).toBe('a USD 1 | all - 1 | b JPY 2 | c GBP 3');
});

test('a join with stored rows reads them anew', async () => {
  const { replay, track, table } = await load([
    { id: 'stored', kind: 'read', table: 'Currency', fields: ['code', 'id'] },
    { ...transform({ kind: 'rename', fields: { code: 'key' } }), id: 'keys' },
    {
      ...transform(
        { kind: 'join', type: 'left', with: 'keys', on: { currency: 'key' } },
        { kind: 'check', that: 'id != null', rejects }
      ),
      input: 'source'
    },
    save()
  ]);
  await track('GBP');
  await replay();
  expect(await table()).toBe('a USD 1 | c GBP 3');
});

test('undoing a replay makes its rows wait again, and undoing their run takes them away', async () => {
  const { replay, track, table, waiting, workspace, choice } = await load([transform(known), save()]);
  await track('JPY');
  await replay();
  await undoRun(
    workspace,
    (await runsWithRejected(workspace)).find((run) => run !== choice.run)
  );
  expect([await table(), (await waiting()).map(({ row }) => row[0])]).toEqual(['a USD 1', ['b', 'c']]);
  await undoRun(workspace, choice.run);
  expect(await waiting()).toEqual([]);
});

test('a rejected row keeps the mark of its emptied value', async () => {
  const { workspace } = await runOver({ source: 'code currency n | a USD 5' }, [save()], { types });
  const read = { kind: 'formula', field: 'n', value: 'number(n)', ignoreErrors: true };
  const cells = [transform(read), save({ rejects: { count: 1 } })];
  const run = await runOver({ source: 'code currency n | a JPY x' }, cells, { types, workspace });
  const { replay, track, table } = handle(run, 'save');
  await track('JPY');
  await replay({ overwrite: true });
  expect(await table()).toBe('a JPY 5');
});

test('a discarded row is not replayed', async () => {
  const { replay, track, table, waiting, workspace, choice } = await load([transform(known), save()]);
  await track('JPY', 'GBP');
  await discardRejected(workspace, { ...choice, ids: [(await waiting())[0].id] });
  await replay();
  expect(await table()).toBe('a USD 1 | c GBP 3');
});

test('a corrected quote is replayed from the extract under its own day, with no request', async () => {
  const day = (date, yen) =>
    envelope(
      `<ValuteData OnDate="${date}"><ValuteCursOnDate><Vnom>100</Vnom><Vcurs>${yen}</Vcurs><VchCode>JPY</VchCode></ValuteCursOnDate></ValuteData>`
    );
  const run = await runNotebook(EXAMPLES.get('cbr-rates'), {
    entries: { LOAD_FROM_DT: '2025-01-14', LOAD_TO_DT: '2025-01-16' },
    transport: answering(day('20250114', '65'), day('20250115', 'n/a'), day('20250116', '66'))
  });
  const { replay, track, table, waiting, workspace, choice } = handle(run, 'rates');
  await track('JPY');
  await correctRejected(workspace, { ...choice, ids: [(await waiting())[0].id] }, { Vcurs: '65.5' });
  expect(await replay()).toEqual({ passed: 1, rejectedAgain: 0 });
  expect(await table('CurrencyRate')).toBe('JPY RUB 2025-01-15 2025-01-15 0.655 100 65.5 2025-01-15');
});
