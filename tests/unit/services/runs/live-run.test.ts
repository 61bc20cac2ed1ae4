import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FIRST_NOTEBOOK } from '$lib/examples/first';
import { KEYS } from '$lib/store/format';
import { saveLibraryItem } from '$lib/services/formulas/library';
import { rejectedPrefix } from '$lib/store/repositories/runs';
import { resumeNotebook, runNotebook, tableRows } from '../../../support/harness';
import { stepThrough } from '../../../support/stepping';
import { reading, rowsXml } from '../../../support/notebooks';
import { days, increment, loading, service, WEEK, workflow } from '../../../support/workflows';

const entries = { LOAD_FROM_DT: '2025-01-10', LOAD_TO_DT: '2025-01-11' };
const DOUBLED = FIRST_NOTEBOOK.replace('Vcurs / Vnom', 'Vcurs / Vnom * 2');
const rates = (...breakpoints) => stepThrough(FIRST_NOTEBOOK, { entries, breakpoints });
const ratesOf = async (source) => tableRows((await runNotebook(source, { entries })).workspace, 'CurrencyRate');
const column = ({ rows }, name) => rows.vectors[rows.columns.findIndex((each) => each.name === name)].toArray();

const [ask, rows, save] = loading('day');
const loop = (rest = {}) => ({ id: 'loop', kind: 'each', days: { ...WEEK, to: '"2025-01-03"' }, body: 'ask', ...rest });
const times = (id, by, rest = {}) => ({
  id,
  kind: 'transform',
  steps: [{ kind: 'formula', field: 'n', value: `n * ${by}` }],
  ...rest
});
const looping = (cells, breakpoints, options = {}) =>
  stepThrough(workflow(cells), { breakpoints, transport: service(), ...options });
const numbers = async ({ workspace }) => (await tableRows(workspace, 'Item')).map(([, n]) => Number(n));

describe('an edit in a pause', () => {
  test('to a cell that has yet to run takes effect, and the run records both definitions', async () => {
    const run = await rates('process');
    run.source = DOUBLED;
    const shown = column((await run.look()).save.input, 'unit_rate');
    expect(await run.runTo()).toBeUndefined();
    const { record } = await run.ended;
    const saved = await tableRows(run.workspace, 'CurrencyRate');
    expect(saved).toEqual(await ratesOf(DOUBLED));
    expect(saved.filter((row) => row[2] === '2025-01-10').map((row) => row[4])).toEqual(shown.toReversed());
    expect(record.replaced).toMatchObject([{ cell: 'process' }]);
    const textOf = async ({ definition }) => (await run.workspace.read(KEYS.definition(definition))).source;
    expect([await textOf(record.replaced[0]), await textOf(record)]).toEqual([FIRST_NOTEBOOK, DOUBLED]);
  });

  test('that disables or deletes the next cell passes it by', async () => {
    for (const cells of [[{ ...save, disabled: true }], []]) {
      const run = await looping([loop(), ask, rows, save], ['save']);
      run.source = workflow([loop(), ask, rows, ...cells]);
      await run.runTo();
      expect([(await run.ended).record.status, await numbers(run)]).toEqual(['succeeded', []]);
    }
  });

  test('that adds a cell just ahead runs it at the next step', async () => {
    const run = await looping([loop(), ask, rows, save], ['save']);
    run.source = workflow([loop(), ask, rows, times('more', 3), save]);
    await run.step();
    expect(run.at()).toBe('save');
    await run.runTo();
    expect(await numbers(run)).toEqual([3, 3, 3]);
  });

  test('in a later turn leaves the earlier turns as they were', async () => {
    const run = await looping([loop(), ask, rows, times('more', 1), save], ['more']);
    await run.runTo('more');
    run.source = workflow([loop(), ask, rows, times('more', 5), save]);
    await run.runTo();
    expect(await numbers(run)).toEqual([1, 5, 5]);
  });

  test('to a cell that has run holds the run, which restarts from there without asking the service again', async () => {
    const run = await rates('save');
    run.source = DOUBLED;
    expect(await run.runTo()).toBe(
      '“Process the reply” has already run, so the edit to it cannot take effect from here. | Restart from “Process the reply”'
    );
    await run.restart();
    expect(run.at()).toBe('process');
    await run.runTo();
    const { cells } = (await run.ended).record;
    expect([cells.request.times, cells.process.times]).toEqual([2, 2]);
    expect(await tableRows(run.workspace, 'CurrencyRate')).toEqual(await ratesOf(DOUBLED));
  });

  test('needs a new run where rows were saved since, or the run goes on as it was', async () => {
    const run = await rates('more');
    run.source = DOUBLED;
    expect(await run.step()).toMatch(/“Process the reply” has already run.* \| Start a new run$/);
    expect(await run.restart()).toContain('Start a new run');
    await run.withoutEdits();
    expect((await run.ended).record.replaced).toBeUndefined();
    expect(await tableRows(run.workspace, 'CurrencyRate')).toEqual(await ratesOf(FIRST_NOTEBOOK));
  });

  test('never goes back over a call that may have taken effect', async () => {
    const cells = (by) => [loop(), ask, rows, times('more', by), send, save];
    const send = { id: 'send', kind: 'http', url: 'http://service.test/in' };
    const run = await looping(cells(1), ['save']);
    run.source = workflow(cells(2));
    expect(await run.step()).toContain('Start a new run');
    await run.cancel();
  });

  test.each([
    ['a cell added further back', [loop(), ask, rows, times('added', 2), times('more', 1), save], 'from “added”'],
    ['a cell disabled further back', [loop(), ask, rows, times('more', 1, { disabled: true }), save], 'from “save”'],
    ['the days of the loop', [loop({ days: WEEK }), ask, rows, times('more', 1), save], 'from “loop”'],
    ['an unfinished cell', [loop(), ask, rows, times('more', 1), { ...save, table: undefined }], 'Mend that first']
  ])('of %s holds the run', async (_, cells, words) => {
    const run = await looping([loop(), ask, rows, times('more', 1), save], ['save']);
    run.source = workflow(cells);
    expect(await run.step()).toContain(words);
    await run.cancel();
  });

  test('to a title, a note or a chart that has run is in nobody’s way', async () => {
    const shown = (id) => ({ id, kind: 'table' });
    const run = await looping([loop(), ask, rows, shown('first'), times('more', 2), save], ['save']);
    const note = { id: 'note', kind: 'note', text: 'x' };
    run.source = workflow([loop(), { ...ask, name: 'Ask' }, note, rows, shown('second'), times('more', 2), save]);
    expect(await run.runTo()).toBeUndefined();
    expect(await numbers(run)).toEqual([2, 2, 2]);
  });

  test('to a library formula is an edit of the cells that call it', async () => {
    const formula = { id: 'BY', formula: '2' };
    const source = workflow([loop(), ask, rows, times('more', 'formula("BY")'), save], {
      library: { formulas: [formula] }
    });
    const run = await stepThrough(source, { breakpoints: ['save'], transport: service() });
    await saveLibraryItem(run.workspace, 'formula', { ...formula, formula: '4' }, formula);
    expect(await run.step()).toContain('Restart from “more”');
    await run.restart();
    await run.runTo();
    expect(await numbers(run)).toEqual([4, 4, 4]);
  });

  test('of the file is one too, and the run lists only the file that counted', async () => {
    const file = (n) => rowsXml([{ code: 'a', n }]);
    const source = workflow([...reading({ code: 'text', n: 'integer' }), save]);
    const run = await stepThrough(source, { breakpoints: ['save'], files: { source: file(1) } });
    await run.choose('source', file(2));
    expect(await run.step()).toContain('Restart from “source”');
    await run.restart();
    await run.runTo();
    expect([await numbers(run), (await run.ended).record.files.length]).toEqual([[2], 1]);
  });

  test('can follow another in the same turn', async () => {
    const run = await looping([loop(), ask, rows, times('more', 1), save], ['more']);
    run.source = workflow([loop(), ask, rows, times('more', 2), save]);
    await run.step();
    run.source = workflow([loop(), ask, { ...rows, rejects: { count: 1 } }, times('more', 2), save]);
    expect(await run.step()).toContain('Restart from “rows”');
    await run.restart();
    run.source = workflow([loop(), ask, rows, times('added', 5), times('more', 2), save]);
    await run.runTo();
    expect(await numbers(run)).toEqual([10, 10, 10]);
  });

  test('inside a loop that has ended restarts the loop', async () => {
    const cells = (by) => [loop({ collect: 'more', next: 'save' }), ask, rows, times('more', by), save];
    const run = await looping(cells(1), ['save']);
    run.source = workflow(cells(2));
    expect(await run.step()).toMatch(/“more” has already run.*Restart from “loop”/);
    await run.restart();
    await run.runTo();
    expect(await numbers(run)).toEqual([2, 2, 2]);
  });

  test('to a cell whose failure a handler took restarts it, and the failure does not count', async () => {
    const stop = { id: 'stop', kind: 'fail', message: 'No' };
    const cells = (by) => [loop(), ask, rows, times('more', by, { onError: 'stop' }), { ...save, next: 'loop' }, stop];
    const run = await looping(cells('1 / 0'), ['stop']);
    run.source = workflow(cells(2));
    await run.restart();
    await run.runTo();
    expect([(await run.ended).record, await numbers(run)]).toMatchObject([
      { status: 'succeeded', recovered: undefined, warningCount: 0 },
      [2, 2, 2]
    ]);
  });

  test('to a request leaves no earlier reply to be taken for the edited one’s', async () => {
    const wait = { id: 'hold', kind: 'wait', seconds: 0 };
    const run = await looping([loop({ body: 'hold' }), wait, ask, rows, save], ['hold']);
    await run.runTo('hold');
    run.source = workflow([loop({ body: 'hold' }), wait, { ...ask, url: 'http://service.test/other' }, rows, save]);
    await run.step();
    await run.cancel();
    expect(run.live.runner.traces.has('ask')).toBe(false);
  });

  test('is what a later resume goes on with', async () => {
    const transport = service((day) => (day.endsWith('3') ? 404 : undefined));
    const run = await looping([loop(), ask, rows, times('more', 1), save], ['more'], { transport });
    run.source = workflow([loop(), ask, rows, times('more', 2), save]);
    await run.runTo();
    await resumeNotebook(run.workspace, (await run.ended).record.id, { transport: service() });
    expect(await numbers(run)).toEqual([2, 2, 2]);
  });

  test('made anywhere in the first turn, and then once more, gives, with a restart if need be, just what a run of the edited text does', async () => {
    const transport = () =>
      service((day) => [
        [day, 1],
        ['bad', 'x']
      ]);
    const text = ([a, b, extra]) =>
      workflow(
        [
          loop(),
          ask,
          { ...rows, rejects: { count: 1 } },
          times('a', a || 1, { disabled: a === 0 }),
          increment('count', 'COUNT'),
          ...(extra ? [times('extra', 'attr("COUNT")')] : []),
          times('b', b || 1, { disabled: b === 0 }),
          save
        ],
        { variables: [{ id: 'COUNT', type: 'integer' }] }
      );
    const stateOf = async ({ workspace, record }) => [
      await numbers({ workspace }),
      Object.entries<never>(record.cells).map(([id, { times, rejected }]) => [id, times, rejected]),
      record.warningCount,
      (await workspace.list(rejectedPrefix(record.id))).flat().length
    ];
    const version = fc.tuple(fc.nat(2), fc.nat(2), fc.boolean());
    const edit = fc.tuple(fc.nat(5), version);
    const law = fc.asyncProperty(version, edit, edit, async (before, ...edits) => {
      const run = await stepThrough(text(before), { step: true, transport: transport() });
      const goOn = async (how) => {
        if (await how()) expect([await run.restart(), await how()]).toEqual([undefined, undefined]);
      };
      for (const [steps, edited] of edits) {
        for (let step = 0; step < steps && (await run.next()) !== 'save'; step++) await goOn(run.step);
        run.source = text(edited);
      }
      await goOn(run.runTo);
      const after = edits[1][1];
      const whole = await runNotebook(text(after), { transport: transport() });
      expect(await stateOf(await run.ended)).toEqual(await stateOf(whole));
    });
    await fc.assert(law, { seed: 15, numRuns: 15 });
  });
});

describe('a preview in a pause', () => {
  test('of a save has the rows of this turn, against the table with the run’s saves', async () => {
    const run = await rates('save');
    await run.runTo('save');
    const { save, request } = await run.look();
    expect(column(save.input, 'curr_date')).toEqual(['2025-01-11', '2025-01-11']);
    expect([save.plan.counts.new, request.parameters.LOAD_FROM_DT]).toEqual([2, '2025-01-11']);
    await run.cancel();
  });

  test('of a branch names the way that the run will take', async () => {
    const run = await rates('more');
    const way = async () => (await run.look()).more.trace.summary.values?.next;
    expect(await way()).toBe('next_day');
    await run.runTo('more');
    expect(await way()).toBeUndefined();
    await run.cancel();
  });

  test('sees what the run has only just saved', async () => {
    const run = await looping([loop(), ask, rows, save, { id: 'all', kind: 'read', table: 'Item' }], ['all']);
    await run.runTo('all');
    const { all, loop: turn } = await run.look();
    expect([column(all.trace.output, 'code'), turn.trace.output.rows.toRows()]).toEqual([days(2), [['2025-01-02']]]);
    await run.cancel();
  });

  test('shows nothing of an earlier turn’s reply', async () => {
    const run = await rates('request');
    await run.runTo('request');
    const { rates: extract, save } = await run.look();
    expect([extract.trace.output, save.plan, save.waiting.cell]).toEqual([undefined, undefined, 'request']);
    await run.cancel();
  });

  test('after an edit that needs a restart shows what that would give', async () => {
    const run = await looping([loop(), ask, rows, times('more', 1), save], ['save']);
    run.source = workflow([loop(), ask, rows, times('more', 7), save]);
    expect(column((await run.look()).save.input, 'n')).toEqual(['7']);
    await run.cancel();
  });

  test('of a resumed run has the rows of its checkpoint', async () => {
    const source = workflow([loop(), ask, rows, save, { ...save, id: 'again' }]);
    const first = await stepThrough(source, { breakpoints: ['again'], transport: service() });
    const { record, workspace } = await first.cancel();
    const run = await stepThrough(source, {
      workspace,
      resume: record.id,
      breakpoints: ['again'],
      transport: service()
    });
    expect((await run.look()).again.plan.counts).toMatchObject({ new: 0, unchanged: 1 });
    await run.cancel();
  });
});

test('a breakpoint that is set during a run pauses it, in a loop that runs turns ahead too', async () => {
  const cells = (by) => [loop({ days: WEEK, parallel: 3 }), ask, rows, times('more', by), save];
  const transport = service((day) => void (day === '2025-01-04' && run.live.stepper.setBreakpoints(['more'])));
  const run = await looping(cells(1), ['loop'], { transport });
  await run.runTo();
  expect([run.at(), transport.most]).toEqual(['more', 3]);
  const { day } = (await run.look()).more.parameters;
  run.source = workflow(cells(2));
  await run.runTo();
  expect(await numbers(run)).toEqual(days(7).map((each) => (each < day ? 1 : 2)));
});

test('a paused run that a later one has superseded goes on only when told to, and asks again about the next', async () => {
  const cells = [loop(), ask, rows, save];
  const run = await looping(cells, ['save']);
  const { workspace } = run;
  const newer = async (n) =>
    (await runNotebook(workflow(cells), { workspace, transport: service((day) => [[day, n]]) })).record.id;
  await newer(2);
  for (const leave of [run.step, run.runTo, run.withoutEdits])
    expect(await leave()).toMatch(/^A later run .* \| Start a new run$/);
  expect([run.at(), await numbers(run)]).toEqual(['save', [2, 2, 2]]);

  run.live.overwrite((await run.live.proceed({ breakpoints: [] })).superseded.version);
  expect([await run.runTo('save'), await run.runTo('save')]).toEqual([undefined, undefined]);
  expect((await run.look()).save.parameters.day).toBe('2025-01-03');
  await newer(3);
  expect(await run.runTo()).toMatch(/^A later run/);
  await run.cancel();
  expect(await numbers(run)).toEqual([3, 3, 3]);
});
