import { describe, expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { storeNotebook } from '$lib/store/repositories/notebooks';
import { readKept } from '$lib/store/repositories/variables';
import { newWorkspace, resumeNotebook, runNotebook, tableRows } from '../../support/harness';
import { days, increment, loading, savedCodes, service, WEEK, workflow } from '../../support/workflows';

const LAST = { id: 'LAST', type: 'date', default: '"2024-12-31"', keep: true };
const counter = (id) => ({ id, type: 'integer', keep: true, counter: true });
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

test('a mark stays as it was after a skipped day, so the next run fills the hole', async () => {
  const cells = [loop(), ...skipping, mark()];
  const first = await run(cells);
  expect([await kept(first), await savedCodes(first.workspace)]).toEqual([undefined, days(4).toSpliced(1, 1)]);
  expect(first.warnings.at(-1)).toContain('LAST');
  const second = await run(cells, [LAST], { workspace: first.workspace, transport: service() });
  expect([await kept(second), (await savedCodes(second.workspace)).sort()]).toEqual(['2025-01-04', days(4)]);
});

test.each([{ disabled: true }, { dry: true }])('a trial whose save has %o leaves the mark', async (save) => {
  const cells = (options) => [loop({ next: 'mark', parallel: 3 }), ...loading('day', options), mark('"2025-01-04"')];
  const trial = await run(cells({ save }), [LAST], { transport: service() });
  expect(await kept(trial)).toBeUndefined();
  expect(trial.warnings.at(-1)).toMatch(/^A save is disabled.*LAST stays/);
  const real = await run(cells({}), [LAST], { workspace: trial.workspace, transport: service() });
  expect([await kept(real), await savedCodes(real.workspace)]).toEqual(['2025-01-04', days(4)]);
});

const refresh = {
  id: 'latest',
  kind: 'set',
  changes: [{ kind: 'refresh', variable: 'LAST', table: 'Day', take: 'max', field: 'day' }]
};
const DAY = { id: 'Day', attributes: { day: { type: 'date' } }, keys: [['day']] };
const saveDay = { id: 'save_day', kind: 'save', table: 'Day', map: { day: 'attr("day")' } };
const stepping = (ask) => [
  increment('step', 'DAY'),
  ...loading('DAY', { ask }),
  { id: 'more', kind: 'branch', cases: [{ when: 'attr("DAY") < "2025-01-04"', next: 'step' }] }
];

describe.each([
  ['skipped', (onError) => ({ onError })],
  ['fails the run', () => ({})]
])('where a day %s, the next run loads it, with a mark that', (_, handled) => {
  const turn = loading('day', { ask: handled('loop') });
  test.each([
    ['is set before the save', [loop({ body: 'mark' }), mark(), ...turn]],
    ['is set after the save', [loop(), ...turn, mark()]],
    ['is set after a parallel loop', [loop({ next: 'mark', parallel: 3 }), ...turn, mark('"2025-01-04"')]],
    ['follows a save of collected rows', [loop({ collect: 'rows', next: 'save' }), ...turn, mark('"2025-01-04"')]],
    ['is set before a loop made of a branch', [mark('"2025-01-04"'), ...stepping(handled('more'))]],
    [
      'is set in an inner loop',
      [
        loop({ body: 'inner', days: { from: NEXT_DAY, to: '"2025-01-04"' } }),
        {
          id: 'inner',
          kind: 'each',
          as: 'd',
          days: { from: 'attr("day")', to: '"2025-01-04"' },
          body: 'mark',
          next: 'ask'
        },
        mark('attr("d")', { next: 'inner' }),
        ...turn
      ]
    ],
    ['is the latest day in a table', [refresh, loop(), ...turn, saveDay], { keep: false }]
  ])('%s', async (_, cells, keep = {}) => {
    const variables = [
      { ...LAST, ...keep },
      { id: 'DAY', type: 'date', default: 'attr("LAST")' }
    ];
    const source = workflow(cells, { variables, types: [DAY] });
    const { workspace } = await runNotebook(source, { transport: failingOn('02') });
    await runNotebook(source, { workspace, transport: failingOn('02') });
    const second = await runNotebook(source, { workspace, transport: service() });
    expect([second.error, (await savedCodes(workspace)).sort()]).toEqual([undefined, days(4)]);
    const transport = service();
    await runNotebook(source, { workspace, transport });
    expect(transport.asked.filter((day) => day <= '2025-01-04')).toEqual([]);
  });
});

describe.each(['upsert', 'insert'])('a loop that refreshes the latest day at each turn, and saves by %s,', (mode) => {
  const twoDays = { from: NEXT_DAY, to: 'plusPeriod("day", attr("LAST"), 2)' };
  const cells = [
    refresh,
    { id: 'done', kind: 'branch', cases: [{ when: 'attr("LAST") >= "2025-01-06"', next: 'end' }] },
    loop({ days: twoDays, next: 'latest' }),
    ...skipping,
    { ...saveDay, mode }
  ];
  const source = workflow(cells, { variables: [{ ...LAST, keep: false }], types: [DAY] });
  const holed = async () => (await runNotebook(source, { transport: failingOn('01', '05') })).workspace;

  test('fills every hole in the next run, and then asks for nothing', async () => {
    const [workspace, second, third] = [await holed(), service(), service()];
    expect((await runNotebook(source, { workspace, transport: second })).error).toBeUndefined();
    await runNotebook(source, { workspace, transport: third });
    expect([second.asked.sort(), (await savedCodes(workspace)).sort(), third.asked]).toEqual([days(6), days(6), []]);
  });

  test('is resumed from the last day that it has saved again', async () => {
    const workspace = await holed();
    const unreadable = service((day) => (day.endsWith('04') ? [[day, 'bad']] : undefined));
    const { record } = await runNotebook(source, { workspace, transport: unreadable });
    const again = await resumeNotebook(workspace, record.id, { transport: service() });
    expect([record.status, again.error, (await savedCodes(workspace)).sort()]).toEqual(['failed', undefined, days(6)]);
  });
});

test('a day that gave no rows is a hole too, unless the extract allows it', async () => {
  const transport = service((day) => (day.endsWith('02') ? [] : undefined));
  const after = async (rows) => kept(await run([loop(), ...loading('day', { rows }), mark()], [LAST], { transport }));
  expect([await after({}), await after({ allowEmpty: true })]).toEqual([undefined, '2025-01-04']);
});

test('a mark that a called notebook sets waits too', async () => {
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
  expect(await kept(await runNotebook(source, { workspace, transport: failingOn('02') }), 'LAST')).toBeUndefined();
  expect(await kept(await runNotebook(source, { workspace, transport: service() }), 'LAST')).toBe('2025-01-04');
});

test('a resumed run remembers the skipped day', async () => {
  const cells = [loop(), ...skipping, mark()];
  const transport = service((day) => (day.endsWith('02') ? 404 : day.endsWith('04') ? [['x', 'bad']] : undefined));
  const { workspace, record } = await run(cells, [LAST], { transport });
  const resumed = await resumeNotebook(workspace, record.id, { transport: service() });
  expect([record.status, resumed.record.status, await kept(resumed)]).toEqual(['failed', 'succeeded', undefined]);
});

test('a failed run that is resumed to its end stores its mark, unless another run has moved it since', async () => {
  const cells = [loop(), ...loading('day'), mark()];
  const alone = await run(cells);
  expect(await kept(await resumeNotebook(alone.workspace, alone.record.id, { transport: service() }))).toBe(
    '2025-01-04'
  );

  const { workspace, record } = await run(cells);
  await run(cells, [LAST], { workspace, transport: service() });
  const resuming = resumeNotebook(workspace, record.id, { transport: service(() => [['old', 1]]) });
  await expect(resuming).rejects.toThrow();
  expect(await savedCodes(workspace)).toEqual(days(4));
});

const numbered = (ask = {}) => [
  loop({ days: { from: '"2025-01-01"', to: '"2025-01-04"' }, body: 'number' }),
  increment('number', 'NO'),
  ...loading('day', { ask, save: { map: { code: 'text(attr("NO"))' } } })
];

test.each([
  ['a skipped turn', { onError: 'loop' }, '1 3 4 5 6 7 8'],
  ['a failure', {}, '1 3 4 5 6']
])('a counter goes on after %s, so that no number is given out twice', async (_, ask, codes) => {
  const { workspace } = await run(numbered(ask), [counter('NO')]);
  await run(numbered(ask), [counter('NO')], { workspace, transport: service() });
  expect((await savedCodes(workspace)).join(' ')).toBe(codes);
});

test.each([
  [true, '6'],
  [false, '4']
])('a number that was left half-way must be declared, and with counter %s then ends at %s', async (counter, value) => {
  const NO = { id: 'NO', type: 'integer', keep: true };
  const { workspace } = await run(numbered(), [NO]);
  const again = (variable) => run(numbered(), [variable], { workspace, transport: service() });
  expect((await again(NO)).error).toContain('An earlier run took NO to 2');
  expect(await kept(await again({ ...NO, counter }), 'N/NO')).toBe(value);
  expect((await again(NO)).error).toBeUndefined();
});

test.each([true, undefined])(
  'of two runs that take one number (counter: %s), the later saves nothing',
  async (declared) => {
    const workspace = await newWorkspace();
    const cells = [
      increment('number', 'NO'),
      ...loading('NO', { save: { map: { code: 'text(attr("NO"))', n: 'n' } } })
    ];
    const start = (answer) =>
      run(cells, [{ ...counter('NO'), counter: declared }], { workspace, transport: service(answer) });
    const slow = await start(async () => (await start(() => [['x', 1]]), [['x', 2]]));
    expect(slow.error).toContain('changed the kept variable NO');
    await start(() => [['x', 2]]);
    expect(await tableRows(workspace, 'Item')).toEqual([
      ['1', '1'],
      ['2', '2']
    ]);
  }
);

test.each([
  ['a loop', true],
  ['a loop', undefined],
  ['a call', true]
])('the handler of %s goes on from the number that was taken before the failure (counter: %s)', async (what, own) => {
  const shared = { library: { variables: [{ ...counter('NO'), counter: own }] }, variables: [{ use: 'NO' }] };
  const [ask, rows, save] = loading('NO', { save: { map: { code: 'text(attr("NO"))' } } });
  const numbering = [increment('number', 'NO'), ask, rows, save];
  const turn = [...numbering, { ...ask, id: 'down', url: 'http://service.test/02' }];
  const handler = numbering.map((cell) => ({ ...cell, id: `next_${cell.id}` }));
  const handled = { onError: 'next_number', next: 'end' };
  const cells =
    what === 'a loop'
      ? [loop({ body: 'number', days: WEEK, ...handled }), ...turn.with(-1, { ...turn.at(-1), next: 'loop' })]
      : [{ id: 'call', kind: 'call', notebook: 'TURN', ...handled }];

  const workspace = await newWorkspace();
  const called = workflow(turn, { id: 'TURN', ...shared });
  await storeNotebook(workspace, parseNotebook(called), called, 'update');
  const library = { ...shared.library, notebooks: { TURN: called } };
  const source = workflow([...cells, ...handler], { ...shared, library });
  const { error } = await runNotebook(source, { workspace, transport: failingOn('02') });
  expect([error, await savedCodes(workspace)]).toEqual([undefined, ['1', '2']]);
});
