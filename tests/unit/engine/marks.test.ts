import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/engine/notebook';
import { storeNotebook } from '$lib/store/notebooks';
import { readKept } from '$lib/store/variables';
import { newWorkspace, resumeNotebook, runNotebook } from '../../support/harness';
import { days, increment, loading, savedCodes, service, workflow } from './workflows';

const LAST = { id: 'LAST', type: 'date', default: '"2024-12-31"', keep: true };
const counter = (id) => ({ id, type: 'integer', keep: true });
const NEXT_DAY = 'plusPeriod("day", attr("LAST"), 1)';
const loop = (rest = {}) => ({
  id: 'loop',
  kind: 'each',
  days: { from: NEXT_DAY, to: '"2025-01-04"' },
  body: 'ask',
  ...rest
});
const mark = (value = 'attr("day")', rest = {}) => ({
  id: 'mark',
  kind: 'set',
  changes: [{ kind: 'set', variable: 'LAST', value }],
  ...rest
});
const skipping = loading('day', { ask: { onError: 'loop' } });
const failingOn = (...bad) => service((name) => (bad.includes(name.slice(-2)) ? 404 : undefined));
const kept = async ({ workspace }, key = 'N/LAST') => (await readKept(workspace, [key]))[key]?.value;
const run = (cells, variables = [LAST], options = {}) =>
  runNotebook(workflow(cells, { variables }), { transport: failingOn('02'), ...options });

test('a mark stays before a skipped day, so the next run fills the hole', async () => {
  const cells = [loop(), ...skipping, mark()];
  const first = await run(cells);
  expect([await kept(first), await savedCodes(first.workspace)]).toEqual(['2025-01-01', days(4).toSpliced(1, 1)]);
  expect(first.warnings.at(-1)).toContain('LAST');
  const second = await run(cells, [LAST], { workspace: first.workspace, transport: service() });
  expect([await kept(second), (await savedCodes(second.workspace)).sort()]).toEqual(['2025-01-04', days(4)]);
});

test.each([
  [
    'follows a loop that failed',
    [loop({ next: 'mark', onError: 'mark' }), ...loading('day'), mark('"2025-01-04"')],
    undefined
  ],
  ['is set before the save', [loop({ body: 'mark' }), mark(), ...skipping], '2025-01-01'],
  ['is where the handler goes on', [loop(), ...loading('day', { ask: { onError: 'mark' } }), mark()], '2025-01-01'],
  [
    'is set before the loop',
    [mark('"2025-01-04"'), loop({ days: { from: '"2025-01-01"', to: 'attr("LAST")' } }), ...skipping],
    undefined
  ],
  ['is set after a parallel loop', [loop({ next: 'mark', parallel: 3 }), ...skipping, mark('"2025-01-04"')], undefined],
  [
    'follows a save of collected rows',
    [loop({ collect: 'rows', next: 'save' }), ...skipping, mark('"2025-01-04"')],
    undefined
  ],
  [
    'drives a loop made of a branch',
    [
      increment('step', 'LAST'),
      ...loading('LAST', { ask: { onError: 'more' } }),
      { id: 'more', kind: 'branch', cases: [{ when: 'attr("LAST") < "2025-01-04"', next: 'step' }] }
    ],
    '2025-01-01'
  ]
])('so does one that %s', async (_, cells, value) => {
  const result = await run(cells);
  expect([result.error, await kept(result)]).toEqual([undefined, value]);
});

test('so does one that a called notebook sets', async () => {
  const workspace = await newWorkspace();
  const library = { variables: [LAST] };
  const variables = [{ use: 'LAST' }];
  const day = workflow([...loading('DAY'), mark('attr("DAY")')], {
    id: 'DAY',
    start: 'OneDay',
    types: [{ id: 'OneDay', parent: 'Run', attributes: { DAY: { type: 'date' } } }],
    library,
    variables
  });
  await storeNotebook(workspace, parseNotebook(day), day, 'update');
  const call = { id: 'ask', kind: 'call', notebook: 'DAY', params: { DAY: 'attr("day")' }, onError: 'loop' };
  const source = workflow([loop(), call], { library: { ...library, notebooks: { DAY: day } }, variables });
  expect(await kept(await runNotebook(source, { workspace, transport: failingOn('02') }), 'LAST')).toBe('2025-01-01');
});

test('a resumed run remembers the skipped day', async () => {
  const cells = [loop(), ...skipping, mark()];
  const transport = service((day) => (day.endsWith('02') ? 404 : day.endsWith('04') ? [['x', 'bad']] : undefined));
  const { workspace, record } = await run(cells, [LAST], { transport });
  const resumed = await resumeNotebook(workspace, record.id, { transport: service() });
  expect([record.status, resumed.record.status, await kept(resumed)]).toEqual(['failed', 'succeeded', '2025-01-01']);
});

test('a day that a handler loads another way is no hole', async () => {
  const mirror = { id: 'mirror', kind: 'request', url: 'http://service.test/{{day}}x', next: 'rows' };
  const result = await run([
    loop(),
    ...loading('day', { ask: { onError: 'mirror' } }),
    mark(undefined, { next: 'loop' }),
    mirror
  ]);
  expect([await kept(result), result.warnings.length]).toEqual(['2025-01-04', 1]);
});

test('a count of failures is kept, and a count of days waits with the mark, since those days are loaded again', async () => {
  const cells = [
    loop(),
    ...loading('day', { ask: { onError: 'failed' } }),
    mark(),
    increment('loaded', 'DAYS', { next: 'loop' }),
    increment('failed', 'FAILURES')
  ];
  const result = await run(cells, [LAST, counter('DAYS'), counter('FAILURES')]);
  expect([await kept(result, 'N/DAYS'), await kept(result, 'N/FAILURES')]).toEqual(['1', '1']);
});

test('with no mark, a counter goes on, so that no number is given out twice', async () => {
  const cells = [loop({ days: { from: '"2025-01-01"', to: '"2025-01-04"' } }), ...skipping, increment('number', 'NO')];
  expect(await kept(await run(cells, [counter('NO')]), 'N/NO')).toBe('3');
});
