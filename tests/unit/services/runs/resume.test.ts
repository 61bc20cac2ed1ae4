import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { KEYS } from '$lib/store/format';
import { storeNotebook } from '$lib/store/repositories/notebooks';
import { resumptionOf } from '$lib/services/runs/resume';
import { RunWriter } from '$lib/store/commits/run-writer';
import { latestRun, rejectedPrefix } from '$lib/store/repositories/runs';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { undoVariables } from '$lib/store/repositories/variables';
import { Writer } from '$lib/store/commits/writer';
import { failureOf, killedAfter, newWorkspace, resumeNotebook, runNotebook, tableRows } from '../../../support/harness';
import { watched } from '../../../support/storages';
import { notebook } from '../../../support/notebooks';
import { days, increment, loading, savedCodes, service, ticks, WEEK, workflow } from '../../../support/workflows';

const DAY = { id: 'Day', parent: 'Run', attributes: { day: { type: 'date', default: WEEK.from } } };
const COUNT = { id: 'COUNT', type: 'integer', keep: true };
const TO = '"2025-01-04"';
const loop = (rest = {}) => ({ id: 'loop', kind: 'each', days: { ...WEEK, to: TO }, body: 'ask', ...rest });
const LENIENT = { rows: { rejects: { count: 5 } } };
const [ask, rows, save] = loading('day', LENIENT);
const Load = notebook(
  [
    ask,
    rows,
    save,
    increment('count', 'COUNT'),
    { ...save, id: 'again', map: { code: '"total"', n: 'attr("COUNT")' } }
  ],
  {
    id: 'Load',
    start: 'Day',
    variables: [COUNT]
  }
);

const WORKFLOWS = {
  'a gateway loop with a kept variable': workflow(
    [
      ask,
      rows,
      increment('count', 'COUNT'),
      { id: 'pause', kind: 'wait', seconds: 0 },
      save,
      { id: 'more', kind: 'branch', cases: [{ when: `attr("day") < ${TO}`, next: 'step' }], next: 'end' },
      increment('step', 'day', { next: 'ask' })
    ],
    { start: 'Day', types: [DAY], variables: [COUNT] }
  ),
  'a parallel each': workflow([loop({ parallel: 3 }), { ...ask, onError: 'loop' }, rows, save]),
  'an each that collects': workflow([loop({ parallel: 2, collect: 'rows', next: 'save' }), ask, rows, save]),
  'an each that calls a notebook': workflow(
    [loop({ body: 'go' }), { id: 'go', kind: 'call', notebook: 'Load', params: { day: 'attr("day")' } }],
    { types: [DAY], library: { notebooks: { Load } } }
  )
};

/** Makes a commit of each write for which `commits` says so. */
function commitWrites(commits = () => true) {
  const { write } = RunWriter.prototype;
  const spy = vi.spyOn(RunWriter.prototype, 'write').mockImplementation(async function (...given) {
    await write.call(this, ...given);
    if (commits()) await this.flush();
  });
  onTestFinished(() => spy.mockRestore());
}

async function stateOf({ workspace, record }) {
  const counts = Object.entries<never>(record.cells).map(([id, { times, rowsIn, rowsOut, saved, rejected }]) => [
    id,
    times,
    rowsIn,
    rowsOut,
    saved,
    rejected
  ]);
  return {
    record: [record.id, record.status, record.cellsRun, record.warnings, record.warningCount, counts],
    rows: [await savedCodes(workspace), await tableRows(workspace, 'Item')],
    // Stamps name the replica, which differs between two workspaces.
    changes: (await workspace.list(KEYS.changes(record.id)))
      .flat()
      .map(({ inserted, updated }) => [
        inserted,
        updated.map((entry) => ({ ...entry, stamps: Object.keys(entry.stamps ?? {}) }))
      ]),
    rejected: (await workspace.list(rejectedPrefix(record.id))).flat(),
    variables: await undoVariables(workspace, [record.id]),
    left: [await workspace.list('checkpoint/'), await workspace.storage.keys('output/')]
  };
}

test.each(Object.entries(WORKFLOWS))(
  '%s, killed at any commit and resumed, equals an undisturbed run',
  async (_, source) => {
    let commits;
    commitWrites(() => commits.next().value);
    const day = fc.record({ size: fc.constantFrom(0, 1, 2, 210), bad: fc.boolean(), delay: fc.nat(4) });
    const mostly = fc.infiniteStream(fc.nat(3).map(Boolean));
    await fc.assert(
      fc.asyncProperty(fc.array(day, { minLength: 4, maxLength: 4 }), mostly, async (replies, stream) => {
        commits = stream;
        const answer = async (name) => {
          const { size, bad, delay } = replies[Number(name.at(-1)) - 1];
          await ticks(delay);
          return [...Array.from({ length: size }, (_, at) => [`${name}/${at}`, at]), ...(bad ? [['bad', 'x']] : [])];
        };
        const storage = watched(await openSqliteStorage());
        const undisturbed = await runNotebook(source, {
          workspace: await newWorkspace(storage),
          transport: service(answer)
        });
        expect(undisturbed.error).toBeUndefined();
        const expected = await stateOf(undisturbed);
        const { batches } = storage;
        const first = batches.findIndex((batch) => batch.has(KEYS.run(undisturbed.record.id)));
        for (let kept = first + 1; kept < batches.length; kept++) {
          const workspace = await killedAfter(batches.slice(0, kept));
          const { id, status, cells } = await latestRun(workspace, 'N');
          const transport = service(answer);
          expect(status).toBe('interrupted');
          expect(await stateOf(await resumeNotebook(workspace, id, { transport }))).toEqual(expected);
          expect(transport.asked).toEqual(days(4).slice((cells.ask ?? cells['go/ask'])?.times ?? 0));
        }
      }),
      { seed: 11, numRuns: 3 }
    );
  }
);

test.each(Object.entries(WORKFLOWS))(
  '%s, cancelled at any cell and resumed, equals an undisturbed run',
  async (_, source) => {
    const transport = service((day) => [
      [day, 1],
      ['bad', 'x']
    ]);
    const stateAfter = async (run) => JSON.stringify(await stateOf(run)).replaceAll(run.record.id, '');
    const expected = await stateAfter(await runNotebook(source, { transport }));
    for (let entries = 1; entries <= 10; entries++) {
      const controller = new AbortController();
      let logged = 0;
      const onLog = () => ++logged === entries && controller.abort();
      const { workspace, record } = await runNotebook(source, { transport, signal: controller.signal, onLog });
      expect(record.status).toBe('cancelled');
      expect(await stateAfter(await resumeNotebook(workspace, record.id, { transport }))).toBe(expected);
    }
  }
);

const WEEKLY = workflow([loop({ days: WEEK }), ...loading('day', LENIENT)]);
const failedOnThird = (source = WEEKLY) =>
  runNotebook(source, { transport: service((day) => (day === '2025-01-03' ? 404 : undefined)) });

test('a failed run goes on under the definition that it started with', async () => {
  const { workspace, record } = await failedOnThird();
  const edited = workflow([{ id: 'stop', kind: 'fail' }]);
  await storeNotebook(workspace, parseNotebook(edited), edited, 'update');
  const transport = service();
  const resumed = (await resumeNotebook(workspace, record.id, { transport })).record;
  expect([transport.asked, await savedCodes(workspace)]).toEqual([days(7).slice(2), days(7)]);
  expect(resumed).toMatchObject({
    id: record.id,
    status: 'succeeded',
    error: undefined,
    resumedAt: [expect.any(Number)]
  });
});

test('rows that were set aside in a turn that failed are kept once', async () => {
  const replying = (n) =>
    service((day) =>
      day === '2025-01-03'
        ? [
            ['bad', 'x'],
            ['a', 1],
            ['a', n]
          ]
        : undefined
    );
  const { workspace, record } = await runNotebook(WEEKLY, { transport: replying(2) });
  expect(record.error.cell).toBe('save');
  await resumeNotebook(workspace, record.id, { transport: replying(1) });
  expect((await workspace.list(rejectedPrefix(record.id))).flat()).toMatchObject([
    { run: record.id, notebook: 'N', cell: 'rows', parameters: { day: '2025-01-03' }, rows: [expect.anything()] }
  ]);
});

test('of two tabs that resume one run, one does', async () => {
  const { workspace, record } = await failedOnThird();
  const transport = service();
  const tabs = [workspace, await newWorkspace(workspace.storage)];
  const outcomes = await Promise.allSettled(tabs.map((tab) => resumeNotebook(tab, record.id, { transport })));
  expect([outcomes.map(({ status }) => status).sort(), transport.asked]).toEqual([
    ['fulfilled', 'rejected'],
    days(7).slice(2)
  ]);
});

test('an undone, a finished and an unknown run are refused', async () => {
  const { workspace, record } = await failedOnThird();
  await new Writer(workspace, 'undo').once((group) => group.put(KEYS.run(record.id), { ...record, undoneAt: 1 }));
  const finished = (await runNotebook(WEEKLY, { workspace, transport: service() })).record;
  const refusal = (id) => failureOf(() => resumeNotebook(workspace, id));
  expect(await refusal(record.id)).toContain('This run was undone');
  expect(await refusal(finished.id)).toContain('nothing left to do');
  expect(await refusal('run-0')).toContain('not in the workspace');
});

test('a run that failed under format 1 resumes, once it is given the file that it lacked', async () => {
  const records = Object.entries(JSON.parse(readFileSync('tests/support/format-1.json', 'utf8')));
  const workspace = await killedAfter([records.map(([key, value]) => [key, JSON.stringify(value)])]);
  const { id } = await latestRun(workspace, 'NAMES');
  expect(await resumptionOf(workspace, id)).toEqual({ files: ['again'] });
  const { record } = await resumeNotebook(workspace, id, { files: { again: '<codes/>' } });
  expect([record.status, record.cells.names.times]).toEqual(['succeeded', 1]);
});
