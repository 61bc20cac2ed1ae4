import { expect, test } from 'vitest';
import { outcomeOf } from '$lib/runtime/run/record';
import { failureOf, resumeNotebook, runNotebook } from '../../support/harness';
import { days, loading, logOf, note, savedCodes, service, WEEK, workflow } from '../../support/workflows';

const variables = [{ id: 'WHAT', type: 'text', default: '"a"' }];
const load = (parts, ...more) => workflow([...loading('WHAT', parts), ...more], { variables });
const failing = (times) => service(() => (times-- > 0 ? 404 : undefined));
const HANDLED = {
  ask: { name: { en: 'Ask', ru: 'Запрос' }, retries: { count: 2, delay: 5 }, onError: 'handle' },
  save: { next: 'end' }
};

test('a cell that succeeds on a retry makes a clean run', async () => {
  const { record, clock } = await runNotebook(load(HANDLED, note('handle')), { transport: failing(2) });
  expect([outcomeOf(record), record.cells.ask.retries, clock.sleeps]).toEqual(['succeeded', 2, [5000, 5000]]);
  expect(record.cells.handle).toBeUndefined();
});

test('onError is taken once the retries are spent, and the run is told apart as recovered', async () => {
  const run = await runNotebook(load(HANDLED, note('handle')), { transport: failing(3), language: 'ru' });
  expect([outcomeOf(run.record), (await logOf(run)).at(-1)]).toEqual(['recovered', 'Recovered.']);
  expect(run.record.cells.ask).toMatchObject({ times: 0, failures: 1, error: { code: 'call.status' } });
  expect(run.working).toMatchObject({ ERROR_CELL: 'ask', ERROR_NAME: 'Запрос', ERROR_ATTEMPTS: '3' });
  expect(run.working.ERROR_MESSAGE).toContain('404');
});

test('the handler of a loop reads the name and counts of the step that failed in it', async () => {
  const cells = [
    { id: 'loop', kind: 'each', days: WEEK, body: 'ask', parallel: 3, next: 'end', onError: 'stop' },
    ...loading('day', { save: { next: 'loop' } }),
    { id: 'stop', kind: 'fail', message: '{{ERROR_CELL}} got {{ERROR_ROWS}} rows after adding {{ERROR_NEW}}' }
  ];
  const transport = service((day) =>
    day === '2025-01-04'
      ? [
          ['x', 1],
          ['x', 2]
        ]
      : undefined
  );
  const { record, error } = await runNotebook(workflow(cells), { transport });
  expect([record.status, record.error.cell, error]).toEqual(['failed', 'stop', 'save got 2 rows after adding 3']);
});

test('a fail cell ends the run from inside a loop, whatever the loop would retry or handle', async () => {
  const cells = [
    { id: 'loop', kind: 'each', days: WEEK, body: 'stop', onError: 'end', retries: { count: 3 } },
    { id: 'stop', kind: 'fail', message: 'Nothing on {{day}}', onError: 'end' }
  ];
  const { record, error } = await runNotebook(workflow(cells));
  expect([record.status, error, record.cells.stop.failures]).toEqual(['failed', 'Nothing on 2025-01-01', 1]);
});

test('only what follows a handler can read a failure', async () => {
  const source = workflow([{ id: 'stop', kind: 'fail', message: '{{ERROR_CELL}}' }]);
  expect(await failureOf(() => runNotebook(source))).toContain('ERROR_CELL');
});

test('after a handler that saves a report and fails, a resume tries the failed cell again', async () => {
  const cells = [
    { id: 'loop', kind: 'each', days: WEEK, body: 'ask', next: 'end' },
    ...loading('day', { ask: { onError: 'report' }, save: { next: 'loop' } }),
    { id: 'report', kind: 'save', input: 'loop', table: 'Item', map: { code: 'attr("ERROR_CELL")' } },
    { id: 'stop', kind: 'fail' }
  ];
  const broken = service((day) => (day === '2025-01-03' ? 404 : undefined));
  const { record, workspace } = await runNotebook(workflow(cells), { transport: broken });
  const resumed = await resumeNotebook(workspace, record.id, { transport: service() });
  expect(await savedCodes(workspace)).toEqual(days(7).toSpliced(2, 0, 'ask'));
  expect([outcomeOf(resumed.record), resumed.record.cells.report.saved.new]).toEqual(['succeeded', 1]);
});
