import { afterEach, expect, test, vi } from 'vitest';
import { addKeys } from '$lib/services/tables/add-keys';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { RECORD_SIZE } from '$lib/store/backends/storage';
import { latestRun } from '$lib/store/repositories/runs';
import { upgrade } from '$lib/store/upgrade/upgrade';
import { OLD_CHECKPOINT, withRecords } from '../../support/format-1';
import { failureOf, killedAfter, newWorkspace, resumeNotebook, runNotebook, tableRows } from '../../support/harness';
import { LARGE_ROWS, largeCode, largeFile, readingLarge } from '../../support/large-rows';
import { watched, writeRecords } from '../../support/storages';
import { service, workflow } from '../../support/workflows';

afterEach(() => vi.useRealTimers());

const files = { source: largeFile };
const save = (id, n = 'n') => ({ id, kind: 'save', input: 'rows', table: 'Item', map: { code: 'n', n } });
const ask = (id) => ({ id, kind: 'request', url: `http://service.test/${id}`, attempts: 1 });
const pause = (id) => ({ id, kind: 'wait', seconds: 0 });
const check = (that) => ({ id: 'check', kind: 'transform', input: 'rows', steps: [{ kind: 'check', that }] });
const outputsIn = (batches) =>
  batches.flatMap((batch) => [...batch]).filter(([key, value]) => key.startsWith('output/') && value !== null);

async function run(cells, options = {}) {
  const storage = watched(await openSqliteStorage());
  const workspace = await newWorkspace(storage);
  return { storage, ...(await runNotebook(workflow([...readingLarge, ...cells]), { workspace, files, ...options })) };
}

/** The time for which writes are gathered is over after each cell. */
function slowly(ms = 250) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  return { onLog: () => void vi.advanceTimersByTime(ms) };
}

test('an output is written once in bounded records, whatever the commits and resumes, and goes with the last checkpoint that has it', async () => {
  const cells = [
    save('first'),
    pause('a'),
    pause('b'),
    ask('down'),
    pause('c'),
    save('second', 'n + 1'),
    pause('d'),
    ask('last')
  ];
  const down = (cell) => service((name) => (name === cell ? 404 : undefined));
  const { storage, workspace, record } = await run(cells, { transport: down('down') });
  const written = outputsIn(storage.batches);
  expect(written.length).toBeGreaterThan(1);
  expect(Math.max(...written.map(([, bytes]) => bytes.length))).toBeLessThan(1.1 * RECORD_SIZE);

  const resumed = await resumeNotebook(workspace, record.id, { transport: down('last') });
  expect([resumed.record.error.cell, resumed.record.cells.second.saved.changed]).toEqual(['last', LARGE_ROWS]);
  expect(outputsIn(storage.batches).map(([key]) => key)).toEqual([...new Set(written.map(([key]) => key))]);
  expect(await storage.keys('output/')).toEqual([]);
});

test('a file that a later cell reads is stored in bounded records, and read back whole', async () => {
  const again = { ...readingLarge[1], id: 'again', input: 'source' };
  const { storage, workspace, record } = await run([pause('a'), ask('down'), again], { transport: service(() => 404) });
  expect(outputsIn(storage.batches).map(([, bytes]) => bytes.length)).toEqual([1e6, 1e6, largeFile.length - 2e6]);
  const { rows } = await resumeNotebook(workspace, record.id, { transport: service() });
  expect([rows('again').length, rows('again').at(-1)[0]]).toEqual([LARGE_ROWS, largeCode(LARGE_ROWS - 1)]);
});

test('a run that only computes and saves after a save writes no large output if it soon ends', async () => {
  const { storage, record } = await run([save('first'), check('n >= 0'), save('second', 'n + 1')], slowly());
  expect([record.status, outputsIn(storage.batches)]).toEqual(['succeeded', []]);

  const workspace = await killedAfter(storage.batches.slice(0, -1));
  await resumeNotebook(workspace, (await latestRun(workspace, 'N')).id, { files });
  expect((await tableRows(workspace, 'Item')).find(([code]) => code === '7')).toEqual(['7', '8']);
});

test('one that computes for long commits its save meanwhile, so that other writers get the lock', async () => {
  const { storage, record } = await run(
    [save('first'), check('n >= 0'), { ...check('n < 999'), id: 'more' }],
    slowly(60_000)
  );
  expect(record.status).toBe('succeeded');
  const workspace = await killedAfter(storage.batches.slice(0, -1));
  expect(await tableRows(workspace, 'Item')).toHaveLength(LARGE_ROWS);
});

test('if it fails there, it keeps the save and can go on without its file', async () => {
  const { workspace, record } = await run([save('first'), check('n < 5')], slowly());
  expect(await tableRows(workspace, 'Item')).toHaveLength(LARGE_ROWS);
  const source = workflow([...readingLarge, save('first'), check('n >= 0')]);
  const resumed = await resumeNotebook(workspace, record.id, { source });
  expect([resumed.record.status, resumed.record.cells.check.rowsOut]).toEqual(['succeeded', LARGE_ROWS]);
});

test('a save that a call follows is committed without waiting for the end', async () => {
  const { storage } = await run([save('first'), ask('slow'), check('n >= 0')], { transport: service(), ...slowly() });
  const workspace = await killedAfter(storage.batches.slice(0, -1));
  expect(await tableRows(workspace, 'Item')).toHaveLength(LARGE_ROWS);
});

test('a run whose stored output is missing is not resumed with fewer rows', async () => {
  const { storage, workspace, record } = await run([save('first'), check('n < 5')]);
  await writeRecords(storage, [[(await storage.keys('output/')).at(-1), null]]);
  expect(await failureOf(() => resumeNotebook(workspace, record.id))).toContain('damaged');
});

test('a run that the first release stopped in a loop goes on with its file, its rows and their unknown values', async () => {
  const storage = await withRecords(await openSqliteStorage(), OLD_CHECKPOINT);
  await upgrade(storage, 1);
  expect(await storage.keys('held/')).toEqual([]);
  const workspace = await newWorkspace(storage);
  await addKeys(workspace, { table: 'Known', attributes: ['code'], keys: [['x']], timeZone: 'UTC' });
  let runner;
  const onStart = (started) => (runner = started);
  const { record } = await resumeNotebook(workspace, OLD_CHECKPOINT['latest/COLLECT'], { onStart });
  expect([record.status, record.cells.turn.times, record.cells.again.rowsOut]).toEqual(['succeeded', 250, 250]);
  expect(runner.traces.get('loop').output.rows.toMarkedRows()).toEqual(
    Array.from({ length: 250 }, (_, n) => [`c${n}`, `${n}`, n < 5 ? `${n}` : { kind: 'ignored' }, `${n / 2}`])
  );
  expect(await storage.keys('output/')).toEqual([]);
});

test('a damaged checkpoint of the first release costs only its own run', async () => {
  const records = Object.entries(OLD_CHECKPOINT);
  const lost = records.find(([key]) => key.startsWith('held/'));
  const storage = await withRecords(
    await openSqliteStorage(),
    Object.fromEntries(records.filter((each) => each !== lost))
  );
  const workspace = await newWorkspace(storage);
  expect(await tableRows(workspace, 'Currency')).toHaveLength(3);
  expect([await storage.keys('checkpoint/'), await storage.keys('damaged/checkpoint/')]).toEqual([
    [],
    [expect.any(String)]
  ]);
});
