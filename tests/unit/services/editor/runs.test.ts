import { expect, test } from 'vitest';
import { FIRST_NOTEBOOK } from '$lib/examples/first';
import { beforeRepeating, lastRun, proceedRun } from '$lib/services/editor/runs';
import { runList } from '$lib/services/history/history';
import { english, openEditor, openPrices } from '../../../support/editor-session';
import { tableRows } from '../../../support/harness';

test('the last run gives back its start form, and leaves its replies in the cells', async () => {
  const { workspace, run, view } = await openEditor(FIRST_NOTEBOOK);
  const entries = { LOAD_FROM_DT: '2025-01-14', LOAD_TO_DT: '2025-01-15' };
  expect(await lastRun(workspace, 'EXCH_RATE_LOAD')).toBeUndefined();
  const { record } = await run({ entries });
  expect(await lastRun(workspace, 'EXCH_RATE_LOAD')).toMatchObject({
    record: { id: record.id, status: 'succeeded', trigger: 'hand' },
    entries,
    resumable: false
  });
  expect((await view(entries)).cells.request.preview.sent.body.text).toContain('<On_date>2025-01-15T00:00:00');
});

test('a run reports its pause at a breakpoint, and writes only once it goes on', async () => {
  const { workspace, session, give, run } = await openPrices();
  await give('source', 'item,price\ntea,2');
  let paused;
  const pause = new Promise((resolve) => (paused = resolve));
  const running = run(undefined, {
    stepping: { step: false, breakpoints: ['save'] },
    onProgress: ({ live }) => live.pausedAt && paused(live)
  });
  expect(await pause).toMatchObject({ pausedAt: 'save', previews: { shape: { rows: { count: 1 } } } });
  expect(await tableRows(workspace, 'Price')).toEqual([]);
  await proceedRun(session, { step: false, breakpoints: [] }, {});
  await running;
  expect([await tableRows(workspace, 'Price'), session.live]).toEqual([[['tea', '2']], undefined]);
});

test('a run up to a cell is listed as that, and saves nothing', async () => {
  const { workspace, give, run } = await openPrices();
  await give('source', 'item,price\ntea,2');
  await run({ entries: {}, until: 'shape' });
  const [{ part, record }] = (await runList(workspace, {}, 1)).items;
  expect([english(part), record.stopAfter]).toEqual([expect.stringContaining('up to “shape”'), 'shape']);
  expect(await tableRows(workspace, 'Price')).toEqual([]);
});

test('running again asks about a file with other content, and not about one with another name', async () => {
  const { session, give, run } = await openPrices();
  await give('source', 'item,price\ntea,21', 'march.csv');
  const { id } = (await run()).record;
  await give('source', 'item,price\ntea,5', 'april.csv');
  expect((await beforeRepeating(session, id)).map(({ says }) => english(says))).toEqual([
    expect.stringMatching(/march\.csv.*april\.csv/)
  ]);
  await give('source', 'item,price\ntea,21', 'copy.csv');
  expect(await beforeRepeating(session, id)).toEqual([]);
});
