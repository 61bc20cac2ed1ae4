import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { previewOf } from '$lib/services/editor/cell-preview';
import { LiveRun } from '$lib/services/runs/live-run';
import { newWorkspace, runNotebook } from '../../support/harness';
import { LARGE_ROWS, largeFile, readingLarge } from '../../support/large-rows';
import { stepThrough } from '../../support/stepping';
import { service, ticks, workflow } from '../../support/workflows';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const total = (id) => ({
  id,
  kind: 'transform',
  input: 'rows',
  steps: [{ kind: 'aggregate', values: { n: { take: 'count' } } }]
});
const ask = (id) => ({ id, kind: 'request', url: `http://service.test/${id}` });
const CELLS = [...readingLarge, ask('before'), total('total'), ask('after')];

test.each(['unattended', 'watched'])(
  'a run that is %s frees a large output once its last reader has run',
  async (how) => {
    const workspace = await newWorkspace();
    const live = new LiveRun(workspace, { step: false, breakpoints: [] }, () => undefined);
    const hooks = how === 'watched' ? live.hooks : { onStart: live.hooks.onStart, keepsTrace: undefined };
    const isHeld = {};
    let rows;
    const transport = service(async (name) => {
      rows ??= new WeakRef(live.runner.traces.get('rows').output.rows.vectors[1].data.buffer);
      await ticks(1);
      collectGarbage();
      isHeld[name] = rows.deref() !== undefined;
    });
    const run = await runNotebook(workflow(CELLS), { workspace, files: { source: largeFile }, transport, ...hooks });
    expect([isHeld, run.record.cells.total.rowsIn]).toEqual([{ before: true, after: false }, LARGE_ROWS]);
    const shown = previewOf(workspace, live.runner.traces.get('rows')).rows;
    expect([shown.count, shown.rows.length, shown.rows[99][1]]).toEqual([LARGE_ROWS, 100, '99']);
  }
);

test('a run that may pause keeps every output, so that an edit can read one', async () => {
  const options = { files: { source: largeFile }, transport: service(), breakpoints: ['after'] };
  const run = await stepThrough(workflow(CELLS), options);
  run.source = workflow([...CELLS, total('again')]);
  expect(await run.runTo()).toBeUndefined();
  expect((await run.ended).record.cells.again.rowsIn).toBe(LARGE_ROWS);
});

test('a run that is paused only after it has freed an output cannot go back to a cell that read it', async () => {
  const cells = [...CELLS, { id: 'last', kind: 'wait', seconds: 0 }];
  let live;
  const transport = service((name) => void (name === 'after' && live.stepper.setBreakpoints(['last'])));
  const onLive = (given) => (live = given);
  const run = await stepThrough(workflow(cells), { files: { source: largeFile }, transport, onLive });
  run.source = workflow(cells.with(3, { ...total('total'), steps: [] }));
  expect(await run.step()).toMatch(/“total”.* \| Start a new run/);
  await run.cancel();
});

test.each(['the notebook', 'a turn'])(
  'nor can it take a new cell in %s that reads the freed output as the last',
  async (where) => {
    const { input, ...added } = total('added');
    const body = [
      { ...total('copy'), input, steps: [] },
      { id: 'first', kind: 'wait', seconds: 0 },
      { id: 'second', kind: 'wait', seconds: 0 }
    ];
    const loop = { id: 'loop', kind: 'each', days: { from: '"2025-01-01"', to: '"2025-01-01"' }, body: 'copy' };
    const cells = [...readingLarge, ...(where === 'a turn' ? [loop] : []), ...body];
    let live;
    const onLog = ({ cell }) => cell === 'first' && live.stepper.setBreakpoints(['second']);
    const onLive = (given) => (live = given);
    const run = await stepThrough(workflow(cells), { files: { source: largeFile }, onLog, onLive });
    run.source = workflow([...cells, added]);
    expect(await run.runTo()).toContain('rows that the run did not keep');
    await run.cancel();
  }
);
