import { expect, test } from 'vitest';
import { loopProgress } from '$lib/runtime/run/progress';
import { FIRST_NOTEBOOK } from '$lib/examples/first';
import { formatMessage } from '$lib/messages/wording';
import { readLog } from '$lib/store/repositories/runs';
import { runNotebook, tableRows } from '../../support/harness';
import { answering, notebook, reading, runOn, withParameters } from '../../support/notebooks';

const note = (id, rest = {}) => ({ id, kind: 'note', text: 'x', ...rest });
const COUNTERS = withParameters({ I: { type: 'integer', default: 1 }, LAST: { type: 'integer', default: 3 } });
const LOOP = [
  { id: 'more', kind: 'branch', cases: [{ when: 'attr("I") < attr("LAST")', next: 'step' }], next: 'end' },
  { id: 'step', kind: 'set', formula: 'attr("I", attr("I") + 1)', next: 'more' }
];
const WEEK = { LOAD_FROM_DT: '2025-01-14', LOAD_TO_DT: '2025-01-20' };

const times = ({ cells }) => Object.fromEntries(Object.entries(cells).map(([id, totals]) => [id, totals.times]));
const logOf = async ({ workspace, record }) =>
  (await readLog(workspace, record.id)).map(({ message }) => formatMessage(message, 'en'));

test('control starts at first, follows next, and otherwise goes down', async () => {
  const cells = [note('a'), note('b'), note('c', { next: 'e' }), note('d'), note('e', { next: 'end' }), note('f')];
  const { record } = await runNotebook(notebook(cells, { first: 'b' }));
  expect(Object.keys(record.cells)).toEqual(['b', 'c', 'e']);
});

test('a branch takes the first case that holds, and null does not', async () => {
  const cases = [
    { when: 'null', next: 'a' },
    { when: 'true', next: 'c' },
    { when: 'true', next: 'b' }
  ];
  const { record } = await runNotebook(
    notebook([{ id: 'pick', kind: 'branch', cases }, ...[...'abc'].map((id) => note(id))])
  );
  expect(Object.keys(record.cells)).toEqual(['pick', 'c']);
});

test('a loop changes the working copy, and the run keeps the parameters that it started with', async () => {
  const { record } = await runNotebook(notebook(LOOP, COUNTERS));
  expect(times(record)).toEqual({ more: 3, step: 2 });
  expect(record.parameters).toEqual({ I: '1', LAST: '3' });
});

test('a set cell that fails changes nothing', async () => {
  const cells = [{ id: 'step', kind: 'set', formula: 'attr("I", 7); attr("LAST", 1 / 0)' }];
  const { record } = await runNotebook(notebook(cells, COUNTERS));
  expect(record.error).toMatchObject({ cell: 'step', parameters: { I: '1', LAST: '3' } });
});

test('an endless loop ends at the ceiling, which onError does not catch', async () => {
  const { record, error } = await runNotebook(notebook([note('a', { next: 'a', onError: 'end' })], { maxCells: 50 }));
  expect(record).toMatchObject({ status: 'failed', cellsRun: 50 });
  expect(error).toContain('The run was stopped after 50 cells');
});

test('a run of exactly maxCells cells succeeds', async () => {
  expect((await runNotebook(notebook(LOOP, { ...COUNTERS, maxCells: 5 }))).record.status).toBe('succeeded');
});

test('a file cell with no file says how to give one', async () => {
  expect((await runNotebook(notebook([{ id: 'source', kind: 'file' }]))).error).toContain('--file source=PATH');
});

test('onError goes on at another cell, and keeps the failure as a warning', async () => {
  const cells = [{ id: 'source', kind: 'file', onError: 'b' }, note('a'), note('b')];
  const { record, warnings } = await runNotebook(notebook(cells));
  expect([record.status, times(record)]).toEqual(['succeeded', { source: 0, b: 1 }]);
  expect(warnings).toEqual([expect.stringMatching(/^No file was given\..* The run went on at b\.$/)]);
});

test('a cell reads the last output, past notes, or the one that input names', async () => {
  const { rows } = await runOn([{ a: 1 }, { a: 2 }], { a: 'integer' }, [
    { id: 'some', kind: 'transform', steps: [{ kind: 'filter', where: 'a > 1' }] },
    note('between'),
    { id: 'last', kind: 'transform', steps: [] },
    { id: 'named', kind: 'transform', input: 'rows', steps: [] }
  ]);
  expect([rows('last'), rows('named')]).toEqual([[['2']], [['1'], ['2']]]);
});

test('Cancel keeps the saves that were finished', async () => {
  const controller = new AbortController();
  let saves = 0;
  const { record, workspace } = await runNotebook(FIRST_NOTEBOOK, {
    entries: WEEK,
    signal: controller.signal,
    onLog: ({ cell }) => cell === 'save' && ++saves === 2 && controller.abort()
  });
  expect([record.status, record.cells.save.saved.new]).toEqual(['cancelled', 4]);
  expect(await tableRows(workspace, 'CurrencyRate')).toHaveLength(4);
});

test('Cancel during a wait is no error for onError', async () => {
  const controller = new AbortController();
  const cells = [{ id: 'ask', kind: 'request', url: 'http://localhost/', onError: 'end' }];
  const { record } = await runNotebook(notebook(cells), {
    transport: answering({ status: 503, body: '' }),
    signal: controller.signal,
    onLog: ({ cell }) => cell === 'ask' && controller.abort()
  });
  expect(record).toMatchObject({ status: 'cancelled', warningCount: 0 });
});

test.each([
  ['errors', []],
  ['stages', ['Status 200, 2 bytes']],
  ['debug', ['GET http://localhost/', 'Status 200, 2 bytes']],
  ['full', ['GET http://localhost/', 'Body: hi', 'Status 200, 2 bytes']]
])('at the level %s a request logs %j', async (log, lines) => {
  const source = notebook([{ id: 'ask', kind: 'request', url: 'http://localhost/' }], { log });
  expect((await logOf(await runNotebook(source, { transport: answering('hi') }))).slice(1, -1)).toEqual(lines);
});

test('the lowest level still logs warnings and the error', async () => {
  const cells = [...reading({ a: 'text' }), { id: 'other', kind: 'file' }];
  const run = await runNotebook(notebook(cells, { log: 'errors' }), { files: { source: '<all/>' } });
  expect(await logOf(run)).toEqual([run.warnings[0], run.error]);
});

test('a long run stores a bounded log and the first warnings, and still its error and end', async () => {
  const cells = [
    { id: 'step', kind: 'set', formula: 'attr("I", 1)' },
    { id: 'source', kind: 'file', onError: 'step' }
  ];
  const run = await runNotebook(notebook(cells, { ...COUNTERS, maxCells: 5000 }));
  const log = await logOf(run);
  expect([run.warnings.length, run.record.warningCount, log.length]).toEqual([20, 2500, 1 + 2 * 2001 + 2]);
  expect(log.slice(-2)).toEqual([run.error, 'Failed.']);
});

async function progressOf(source, entries, cell) {
  const seen = [];
  let look;
  await runNotebook(source, {
    entries,
    onStart: (runner, plan) => (look = () => loopProgress(plan, runner.record.parameters)(runner.working)),
    onLog: (entry) => entry.cell === cell && seen.push(look())
  });
  return seen.map((progress) => progress && `${progress.counter} ${progress.turn}/${progress.turns}`);
}

test('a loop over days or numbers knows its turn', async () => {
  expect(await progressOf(FIRST_NOTEBOOK, { ...WEEK, LOAD_TO_DT: '2025-01-15' }, 'save')).toEqual([
    'LOAD_FROM_DT 1/2',
    'LOAD_FROM_DT 2/2'
  ]);
  expect(await progressOf(notebook(LOOP, COUNTERS), { I: '2' }, 'more')).toEqual(['I 1/2', 'I 2/2']);
});

test('a loop with no bound among its parameters claims no progress', async () => {
  const cells = [{ ...LOOP[0], cases: [{ when: 'attr("I") < 2', next: 'step' }] }, LOOP[1]];
  expect(await progressOf(notebook(cells, COUNTERS), {}, 'more')).toEqual([undefined, undefined]);
});
