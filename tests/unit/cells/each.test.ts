import fc from 'fast-check';
import { expect, test } from 'vitest';
import { failureOf, runNotebook, tableRows, testClock } from '../../support/harness';
import { reading, rowsXml, withParameters } from '../../support/notebooks';
import {
  days,
  increment,
  loading,
  logOf,
  note,
  savedCodes,
  service,
  ticks,
  WEEK,
  workflow
} from '../../support/workflows';

const loop = (rest = {}) => ({ id: 'loop', kind: 'each', days: WEEK, body: 'ask', ...rest });
const week = (each = {}, parts = {}) => workflow([loop(each), ...loading('day', parts)]);

test('the body runs for each day, across a leap day, and the run then goes on below it', async () => {
  const cells = [
    loop({ days: { from: '"2024-02-28"', to: '"2024-03-01"' } }),
    ...loading('day', { save: { next: 'loop' } }),
    note('after')
  ];
  const { record, workspace } = await runNotebook(workflow(cells), { transport: service() });
  expect(await savedCodes(workspace)).toEqual(['2024-02-28', '2024-02-29', '2024-03-01']);
  expect([record.cells.loop.times, record.cells.after.times]).toEqual([1, 1]);
});

test('a turn ends at the cell that the loop names as next', async () => {
  const { record } = await runNotebook(workflow([loop({ body: 'a', next: 'after' }), note('a'), note('after')]));
  expect([record.cells.a.times, record.cells.after.times]).toEqual([7, 1]);
});

test('a range that ends before it begins has no turns', async () => {
  const transport = service();
  const { record } = await runNotebook(week({ days: { from: WEEK.to, to: WEEK.from } }), { transport });
  expect([record.status, transport.asked]).toEqual(['succeeded', []]);
});

test.each([
  [{ from: 'null', to: WEEK.to }, 'from: The day is empty'],
  [{ from: '"1001-01-01"', to: WEEK.to }, 'more than 100,000 days']
])('the range %j is refused', async (range, words) =>
  expect((await runNotebook(week({ days: range }))).error).toContain(words)
);

test('a turn reads its row as attributes and as its input, in nested loops too', async () => {
  const cells = [
    ...reading({ code: 'text' }),
    { id: 'codes', kind: 'each', as: 'row', body: 'loop', parallel: 2 },
    loop({ days: { ...WEEK, to: '"2025-01-02"' }, body: 'save', parallel: 2 }),
    {
      id: 'save',
      kind: 'save',
      input: 'codes',
      table: 'Item',
      map: { code: 'code + attr("row_code") + text(attr("day"))' }
    }
  ];
  const { workspace } = await runNotebook(workflow(cells), {
    files: { source: rowsXml([{ code: 'a' }, { code: 'b' }]) }
  });
  expect(await savedCodes(workspace)).toEqual(['aa', 'bb'].flatMap((code) => days(2).map((day) => code + day)));
});

test('however replies are delayed, several turns at a time give the rows, counts and log of one at a time', async () => {
  const outcome = async (parallel, delays) => {
    const transport = service(async (day) => {
      await ticks(delays[Number(day.at(-1)) - 1]);
      return day.endsWith('3')
        ? 404
        : day.endsWith('5')
          ? []
          : [
              [day, 1],
              ['last', day.at(-1)]
            ];
    });
    const run = await runNotebook(week({ parallel }, { ask: { onError: 'loop' } }), { transport });
    const { warnings, record, workspace } = run;
    const tables = [await savedCodes(workspace), await tableRows(workspace, 'Item')];
    return {
      most: transport.most,
      same: [tables, warnings, record.warnings, record.cells.save.saved, await logOf(run)]
    };
  };
  const inOrder = await outcome(1, Array(7).fill(0));
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 2, max: 8 }),
      fc.array(fc.nat(6), { minLength: 7, maxLength: 7 }),
      async (parallel, delays) => {
        const { most, same } = await outcome(parallel, delays);
        expect(same).toEqual(inOrder.same);
        expect(most).toBeGreaterThan(1);
        expect(most).toBeLessThanOrEqual(parallel);
      }
    ),
    { seed: 7, numRuns: 12 }
  );
});

test('a slow turn keeps the loop from running far ahead', async () => {
  let meanwhile;
  const transport = service(async (day) => {
    if (day !== '2025-01-01') return;
    await ticks(50);
    meanwhile = [...transport.asked];
  });
  await runNotebook(week({ parallel: 3 }), { transport });
  expect(meanwhile).toEqual(days(3));
});

test('turns share the pacing of their request', async () => {
  const clock = testClock();
  const times = [];
  const inner = service();
  const transport = { paced: true, send: (call) => (times.push(clock.now()), inner.send(call)) };
  await runNotebook(week({ parallel: 4 }, { ask: { perSecond: 2 } }), { transport, clock });
  expect(times).toHaveLength(7);
  expect(Math.min(...times.slice(1).map((time, at) => time - times[at]))).toBeGreaterThanOrEqual(500);
});

test('a failed turn keeps the turns before it, and nothing of those that ran ahead', async () => {
  const transport = service(async (day) => (day === '2025-01-03' ? (await ticks(20), 404) : undefined));
  const { record, workspace } = await runNotebook(week({ parallel: 4 }), { transport });
  expect(transport.asked).toContain('2025-01-05');
  expect(record.error).toMatchObject({ cell: 'ask', parameters: { day: '2025-01-03' } });
  expect([await savedCodes(workspace), record.cells.ask.times]).toEqual([days(2), 2]);
});

test('Cancel stops the turns that run ahead, and leaves no hole', async () => {
  const controller = new AbortController();
  let saves = 0;
  const { record, workspace } = await runNotebook(week({ parallel: 4 }), {
    transport: service(),
    signal: controller.signal,
    onLog: ({ cell }) => cell === 'save' && ++saves === 2 && controller.abort()
  });
  expect([record.status, await savedCodes(workspace)]).toEqual(['cancelled', days(2)]);
});

test('a loop that reads the table that it writes goes one turn at a time', async () => {
  const [ask, rows, save] = loading('day', { save: { map: { code: '"total"', n: 'coalesce(before, 0) + n' } } });
  const lookup = { kind: 'lookup', field: 'before', table: 'Item', match: { code: '"total"' }, take: 'n' };
  const transport = service();
  const cells = [loop({ parallel: 4 }), ask, rows, { id: 'look', kind: 'transform', steps: [lookup] }, save];
  const run = await runNotebook(workflow(cells), { transport });
  expect([await tableRows(run.workspace, 'Item'), transport.most]).toEqual([[['total', '7']], 1]);
  expect(await logOf(run)).toContain(
    'The turns go one at a time, because they read the table Item, which they also write.'
  );
});

test('so does one whose save reads its own table in a formula', async () => {
  const map = { code: 'code', n: 'exists("Item", "2025-01-01") ? 1 : 0' };
  const { workspace } = await runNotebook(week({ parallel: 4 }, { save: { map } }), { transport: service() });
  expect((await tableRows(workspace, 'Item')).map(([, n]) => n).join('')).toBe('0111111');
});

test('a variable carries over from turn to turn, and out of the loop', async () => {
  const source = workflow([loop({ body: 'count', parallel: 4 }), increment('count', 'N')], {
    variables: [{ id: 'N', type: 'integer' }]
  });
  expect((await runNotebook(source)).working).toEqual({ N: '7' });
});

test('the loop gives the rows that it collected, in order', async () => {
  const transport = service((day) => ticks(8 - Number(day.at(-1))));
  const source = week({ parallel: 7, collect: 'rows', next: 'save' });
  const { record, workspace } = await runNotebook(source, { transport });
  expect([await savedCodes(workspace), record.cells.save.times]).toEqual([days(7), 1]);
});

test('a retry of the loop goes on from the turn that failed', async () => {
  let failures = 0;
  const transport = service((day) => (day === '2025-01-03' && failures++ === 0 ? 404 : undefined));
  const { workspace } = await runNotebook(week({ retries: { count: 1 } }), { transport });
  expect([await savedCodes(workspace), transport.asked]).toEqual([days(7), days(7).toSpliced(2, 0, '2025-01-03')]);
});

test('turns do not count towards the ceiling on cells', async () => {
  const { record } = await runNotebook(workflow([loop({ body: 'a' }), note('a')], { maxCells: 3 }));
  expect([record.status, record.cellsRun]).toEqual(['succeeded', 8]);
});

test('progress tells the turn and the time left', async () => {
  const clock = testClock();
  const seen = [];
  let runner;
  const transport = service(async () => {
    seen.push(runner.progress());
    await clock.sleep(10_000, new AbortController().signal);
  });
  await runNotebook(week(), { transport, clock, onStart: (started) => (runner = started) });
  expect(seen[0].secondsLeft).toBeUndefined();
  expect(seen[2]).toEqual({ turn: 3, turns: 7, counter: 'day', value: '2025-01-03', secondsLeft: 50 });
});

test.each([
  ['The name day is taken', workflow([loop({ body: 'a' }), note('a')], withParameters({ day: { type: 'date' } }))],
  ['has no cells to run', workflow([loop({ body: 'end' })])],
  ['has no cells to run', workflow([loop({ body: 'loop' })])],
  ['gives no rows', week({ collect: 'ask' })],
  [
    'is not in this loop’s body',
    workflow([...reading({ a: 'text' }), loop({ body: 'a', collect: 'rows' }), note('a')])
  ],
  ['day', workflow([loop({ body: 'a', next: 'ask' }), note('a'), loading('day')[0]])]
])('a mistake is found before the run: %s', async (words, source) =>
  expect(await failureOf(() => runNotebook(source))).toContain(words)
);
