import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { timeTaken } from '$lib/runtime/run/record';
import { formatMessage } from '$lib/messages/wording';
import { prunable } from '$lib/services/history/prune';
import { BY_HAND, KEYS } from '$lib/store/format';
import { putNotebook } from '$lib/store/repositories/notebooks';
import { resumeQuestions } from '$lib/services/runs/resume';
import { Writer } from '$lib/store/commits/writer';
import { failureOf, NOW, resumeNotebook, runNotebook, tableRows, testClock } from '../../../support/harness';
import { notebook, reading, rowsXml } from '../../../support/notebooks';
import { loading, service, WEEK, workflow } from '../../../support/workflows';

const [ask, rows, save] = loading('day');
const loop = (rest = {}) => ({ id: 'loop', kind: 'each', days: { ...WEEK, to: '"2025-01-03"' }, body: 'ask', ...rest });
const saving = (n, rest = {}) => ({ ...save, map: { code: 'code', n }, ...rest });
const times = (id, by) => ({ id, kind: 'transform', steps: [{ kind: 'formula', field: 'n', value: `n * ${by}` }] });
const numbers = async (workspace) => (await tableRows(workspace, 'Item')).map(([, n]) => Number(n));
/** The second day has a zero, on which `6 / n` fails. */
const transport = () => service((day) => [[day, day.endsWith('2') ? 0 : 2]]);

async function failed(source, options = {}) {
  const { record, workspace } = await runNotebook(source, { transport: transport(), ...options });
  expect(record.status).toBe('failed');
  return {
    workspace,
    record,
    resume: (more = {}) => resumeNotebook(workspace, record.id, { transport: transport(), ...more }),
    questions: (source) => resumeQuestions(workspace, record.id, { source, files: new Map() })
  };
}

describe('after an edit', () => {
  test('a run that failed on a mapping goes on with the mended one, or with its own', async () => {
    const { workspace, resume, questions } = await failed(workflow([loop(), ask, rows, saving('6 / n')]));
    const source = workflow([loop(), ask, rows, saving('n + 5')]);
    expect(await questions(source)).toMatchObject({ edited: true, conflict: undefined });
    expect((await resume()).record.status).toBe('failed');
    const { record } = await resume({ source });
    expect([record.status, record.replaced.length, await numbers(workspace)]).toEqual(['succeeded', 1, [3, 5, 7]]);
  });

  test('a cell that was added just after the checkpoint runs', async () => {
    const cells = (...added) => workflow([loop(), ask, rows, save, ...added, saving('6 / n', { id: 'again' })]);
    const { workspace, resume } = await failed(cells());
    await resume({ source: cells({ ...times('added', 1), steps: [{ kind: 'formula', field: 'n', value: '6' }] }) });
    expect(await numbers(workspace)).toEqual([3, 1, 1]);
  });

  test('a called notebook’s mended mapping counts too', async () => {
    const Day = { id: 'Day', parent: 'Run', attributes: { day: { type: 'date' } } };
    const Load = (n) => notebook([ask, rows, save, saving(n, { id: 'again' })], { id: 'Load', start: 'Day' });
    const go = { id: 'go', kind: 'call', notebook: 'Load', params: { day: 'attr("day")' } };
    const source = workflow([loop({ body: 'go' }), go], {
      types: [Day],
      library: { notebooks: { Load: Load('6 / n') } }
    });
    const { workspace, resume } = await failed(source);
    await putNotebook(workspace, 'Load', Load('n + 5'));
    await resume({ source });
    expect(await numbers(workspace)).toEqual([3, 5, 7]);
  });

  const again = saving('6 / n', { id: 'again' });
  test.each([
    [
      'rows that it holds were made by the edited cell',
      [loop(), ask, rows, times('more', 2), save, again],
      '“more” has'
    ],
    ['the loop under way was edited', [loop({ days: WEEK }), ask, rows, times('more', 1), save, again], '“loop” has'],
    [
      'a cell was added behind it',
      [loop(), ask, rows, times('new', 2), times('more', 1), save, again],
      'leads to “new”'
    ],
    [
      'it let go of rows that are read',
      [loop(), ask, rows, times('more', 1), save, { ...again, input: 'rows' }],
      'keep'
    ],
    ['the notebook has a mistake', [loop(), ask, rows, times('more', 1), save, saving('m', { id: 'again' })], 'mistake']
  ])('it cannot go on with the edits where %s', async (_, cells, words) => {
    const { resume, questions } = await failed(workflow([loop(), ask, rows, times('more', 1), save, again]));
    expect(formatMessage((await questions(workflow(cells))).conflict, 'en')).toContain(words);
    expect(await failureOf(() => resume({ source: workflow(cells) }))).toContain('start a new run');
  });

  test('a new title is no edit to ask about', async () => {
    const { questions } = await failed(workflow([loop(), ask, rows, saving('6 / n')]));
    const { edited, conflict } = await questions(workflow([loop(), { ...ask, name: 'Ask' }, rows, saving('6 / n')]));
    expect([edited, conflict]).toEqual([false, undefined]);
  });
});

describe('after a later run', () => {
  const source = workflow([loop(), ask, rows, saving('6 / n')]);
  const later = (workspace, text = source) => runNotebook(text, { workspace, transport: service((day) => [[day, 1]]) });

  test('of the same table, it is refused until that is agreed to, and can be pruned', async () => {
    const { workspace, record, resume, questions } = await failed(source);
    const other = await later(workspace, source.replace('id: N', 'id: Other'));
    expect((await questions(undefined)).superseded.run).toBe(other.record.id);
    const transport = service((day) => [[day, 2]]);
    expect(await failureOf(() => resume({ transport }))).toContain('older values over newer');
    expect(await numbers(workspace)).toEqual([6, 6, 6]);

    workspace.options.now = () => NOW + 1000;
    await later(workspace);
    expect((await prunable(workspace, { days: 90, runs: 1 })).runs).toEqual([record.id]);
    await resume({ transport, overwrite: true });
    expect(await numbers(workspace)).toEqual([6, 3, 3]);
  });

  test('that saved elsewhere, or saved nothing, it goes on unasked and is not pruned', async () => {
    const { workspace, resume } = await failed(source);
    workspace.options.now = () => NOW + 1000;
    await later(workspace, source.replace('id: N', 'id: Other').replaceAll('Item', 'Thing'));
    await runNotebook(source, { workspace, transport: service(() => 404) });
    expect((await prunable(workspace, { days: 90, runs: 1 })).runs).toEqual([]);
    expect((await resume({ transport: service() })).record.status).toBe('succeeded');
  });

  test('runs that recorded no revision are ordered by their times', async () => {
    const { workspace, record, questions } = await failed(source);
    const other = await runNotebook(source, { workspace, transport: service(), clock: testClock(NOW + 1000) });
    await new Writer(workspace, BY_HAND).once((group) => {
      for (const run of [record, other.record]) group.put(KEYS.run(run.id), { ...run, revision: undefined });
    });
    expect((await questions(undefined)).superseded.run).toBe(other.record.id);
  });
});

describe('a run’s files', () => {
  const file = (n) => ({ source: rowsXml([{ code: 'a', n }]) });
  const cells = reading({ code: 'text', n: 'integer' });

  test('are recorded by name and hash, and others are taken only when that is agreed to', async () => {
    const { workspace, record, resume } = await failed(workflow([...cells, saving('6 / n')]), { files: file(0) });
    const hash = createHash('sha256').update(file(0).source).digest('hex');
    expect(record.files).toEqual([{ cell: 'source', name: 'source', size: file(0).source.length, hash }]);
    expect(await failureOf(() => resume({ files: file(3) }))).toContain(`had the file source (${hash.slice(0, 8)})`);
    expect(await failureOf(() => resume())).toContain('Choose it again');
    expect((await resume({ files: file(0) })).record.status).toBe('failed');
    const { files } = (await resume({ files: file(3), otherFiles: true })).record;
    expect([files.length, files[0].hash === hash, await numbers(workspace)]).toEqual([1, false, [2]]);
  });

  test('that it has read are not needed again, and another is not taken for them', async () => {
    const source = workflow([...cells, save, saving('6 / n', { id: 'again' })]);
    const { resume } = await failed(source, { files: file(0) });
    expect(await failureOf(() => resume({ files: file(3) }))).toContain('has already read');
    expect((await resume()).error).toContain('zero');
  });
});

test('the time that a resumed run took leaves out the time that it stood stopped', async () => {
  const source = workflow([
    loop({ body: 'hold' }),
    { id: 'hold', kind: 'wait', seconds: 1 },
    ask,
    rows,
    saving('6 / n')
  ]);
  const { resume } = await failed(source);
  const { record } = await resume({ transport: service(), clock: testClock(NOW + 3_600_000) });
  expect(timeTaken(record)).toBe(3000);
});
