import { expect, test } from 'vitest';
import { Writer } from '$lib/store/commits/writer';
import { failureOf, newWorkspace, NOW, resumeNotebook, runNotebook, testClock } from '../../support/harness';
import { workflow } from '../../support/workflows';

const waiting = (options) => workflow([{ id: 'pause', kind: 'wait', ...options }]);

/** A test clock that calls `then` once, when this many seconds have passed. */
function clockWith(seconds, then) {
  const clock = testClock();
  let done = false;
  const sleep = async (ms, signal) => {
    await clock.sleep(ms, signal);
    if (done || clock.now() < NOW + seconds * 1000) return;
    done = true;
    await then();
  };
  return { ...clock, sleep };
}

async function addItem(workspace) {
  await workspace.open(['Item']);
  await new Writer(workspace, 'hand').once((group) =>
    group.apply({ table: 'Item', inserts: [['a', '1']], updates: [] })
  );
}

test.each([
  [{ seconds: 95.5 }, 95_500],
  [{ until: 'plusPeriod("minute", now(), 2)' }, 120_000],
  [{ until: '"2020-01-01"' }, 0]
])('%j waits for %i ms', async (options, ms) => {
  const { record } = await runNotebook(waiting(options));
  expect([record.status, record.endedAt - record.startedAt]).toEqual(['succeeded', ms]);
});

test('a resumed wait takes only the time that is left', async () => {
  const controller = new AbortController();
  const clock = clockWith(30, () => controller.abort());
  const { record, workspace } = await runNotebook(waiting({ seconds: 100 }), { clock, signal: controller.signal });
  expect(record.status).toBe('cancelled');
  expect((await resumeNotebook(workspace, record.id, { clock })).record.endedAt).toBe(NOW + 100_000);
});

test('a wait for a table ends when another tab changes it', async () => {
  const workspace = await newWorkspace();
  const clock = clockWith(3, async () => addItem(await newWorkspace(workspace.storage)));
  const { record } = await runNotebook(waiting({ table: 'Item', timeout: 60 }), { workspace, clock });
  expect([record.status, record.endedAt]).toEqual(['succeeded', NOW + 3000]);
});

test('it fails at its timeout, and on resume sees a change that came meanwhile', async () => {
  const { record, error, workspace } = await runNotebook(waiting({ table: 'Item', timeout: 2 }));
  expect(error).toContain('The table Item did not change in 2 s');
  await addItem(workspace);
  expect((await resumeNotebook(workspace, record.id)).record.status).toBe('succeeded');
});

test.each([[{}], [{ seconds: 1, table: 'Item' }]])('%j is refused', async (options) =>
  expect(await failureOf(() => runNotebook(waiting(options)))).toContain('Choose one thing to wait for')
);
