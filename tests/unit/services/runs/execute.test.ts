import { expect, test } from 'vitest';
import { latestRun } from '$lib/store/repositories/runs';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { Batch } from '$lib/table/batch';
import { newWorkspace, runNotebook } from '../../../support/harness';
import { watched } from '../../../support/storages';
import { days, loading, logOf, note, savedCodes, service, ticks, WEEK, workflow } from '../../../support/workflows';

const LOOP = { id: 'loop', kind: 'each', days: WEEK, body: 'ask', parallel: 4 };
const week = (rest = {}) => workflow([LOOP, ...loading('day', { save: { next: 'loop' } }), note('after')], rest);

test('a run stops after the cell that it is asked to, even inside a loop', async () => {
  const transport = service();
  const { record, workspace } = await runNotebook(week(), { transport, stopAfter: 'save' });
  expect([record.status, transport.asked, await savedCodes(workspace)]).toEqual(['succeeded', days(1), days(1)]);
});

test('a run that begins inside a loop is that one turn, on the rows that it is given', async () => {
  const columns = [
    { name: 'code', type: 'text' },
    { name: 'n', type: 'integer' }
  ];
  const start = {
    cell: 'save',
    parameters: { day: '2025-01-03' },
    outputs: { rows: { rows: Batch.fromRows(columns, [['x', '1']]) } }
  };
  const { record, workspace } = await runNotebook(week(), { start });
  expect([Object.keys(record.cells), await savedCodes(workspace)]).toEqual([['save'], ['x']]);
});

test('a shut gate holds the run with its saves committed, and Cancel gets through it', async () => {
  const workspace = await newWorkspace();
  const controller = new AbortController();
  const passed = [];
  const gate = (cell) => (passed.push(cell) <= 4 ? Promise.resolve() : new Promise(() => {}));
  const running = runNotebook(week(), { workspace, transport: service(), gate, signal: controller.signal });
  while (!(await latestRun(workspace, 'N'))?.cells.save) await ticks(1);
  expect([passed, await savedCodes(workspace)]).toEqual([['loop', 'ask', 'rows', 'save', 'ask'], days(1)]);
  controller.abort();
  expect((await running).record.status).toBe('cancelled');
});

test('onSuccess joins the last commit, and is not called for a failure', async () => {
  const storage = watched(await openSqliteStorage());
  const workspace = await newWorkspace(storage);
  const onSuccess = async (group, { status }) => (await ticks(1), group.put('mark', status));
  await runNotebook(week(), { workspace, onSuccess, transport: service(() => 404) });
  expect(await workspace.read('mark')).toBeUndefined();
  const { record } = await runNotebook(week(), { workspace, onSuccess, transport: service() });
  const last = storage.batches.at(-1);
  expect([last.get('mark'), JSON.parse(last.get(`run/${record.id}`)).status]).toEqual(['"succeeded"', 'succeeded']);
});

test('a dry run counts as a real one would, and stores nothing', async () => {
  const transport = service(() => [['same', 1]]);
  const { record, workspace } = await runNotebook(week(), { transport, dry: true });
  expect(record.cells.save.saved).toMatchObject({ new: 1, unchanged: 6 });
  expect([await savedCodes(workspace), await workspace.list('run/')]).toEqual([[], []]);
});

test('control and data pass a disabled cell by, whatever is wrong in it', async () => {
  const [ask, rows, save] = loading('day');
  const off = { id: 'off', kind: 'transform', disabled: true, steps: [{ kind: 'filter', where: 'missing' }] };
  const { workspace } = await runNotebook(workflow([LOOP, ask, rows, off, save]), { transport: service() });
  expect(await savedCodes(workspace)).toEqual(days(7));
});

test('logOutput puts each output in the log', async () => {
  const log = await logOf(await runNotebook(week({ log: 'errors', logOutput: true }), { transport: service() }));
  expect(log.slice(0, 2)).toEqual([
    'Output: <all><r><code>2025-01-01</code><n>1</n></r></all>',
    'Output, 1 row:\ncode | n\n2025-01-01 | 1'
  ]);
});

test('clearLog keeps the entries of the stage that failed, and of no other', async () => {
  const transport = service((day) => (day === '2025-01-03' ? 404 : undefined));
  const run = await runNotebook(week({ log: 'debug', clearLog: true }), { transport });
  expect((await logOf(run)).slice(1)).toEqual(['GET http://service.test/2025-01-03', run.error, 'Failed.']);
});

test('the record tells when each cell first began and last ended', async () => {
  const { record } = await runNotebook(workflow([{ id: 'pause', kind: 'wait', seconds: 2 }, note('after')]));
  const span = ({ startedAt, endedAt }) => [startedAt - record.startedAt, endedAt - record.startedAt];
  expect(Object.values(record.cells).map(span)).toEqual([
    [0, 2000],
    [2000, 2000]
  ]);
});
