import { expect, test } from 'vitest';
import { formatMessage } from '$lib/messages/wording';
import { resumptionOf } from '$lib/services/runs/resume';
import { latestRun } from '$lib/store/repositories/runs';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { failureOf, killedAfter, newWorkspace, resumeNotebook, runNotebook } from '../../../support/harness';
import { watched } from '../../../support/storages';
import { reading, rowsXml } from '../../../support/notebooks';
import { days, loading, savedCodes, service, WEEK, workflow } from '../../../support/workflows';

const files = { source: rowsXml([...'abc'].map((code) => ({ code }))) };
const sending = (rest = {}) =>
  workflow([
    ...reading({ code: 'text' }),
    { id: 'send', kind: 'http', url: 'http://service.test/{{code}}', batch: 1, attempts: 1, ...rest }
  ]);
const once = (name, status) => {
  let answered = false;
  return service((asked) => (asked === name && !answered ? ((answered = true), status) : undefined));
};

/** The workspace and the run that are left if the process dies while the service has the call `name`. */
async function killedDuring(source, name) {
  const storage = watched(await openSqliteStorage());
  let batches;
  const transport = service((asked) => void (asked === name && (batches = [...storage.batches])));
  await runNotebook(source, { workspace: await newWorkspace(storage), transport, files });
  const workspace = await killedAfter(batches);
  return { workspace, id: (await latestRun(workspace, 'N')).id };
}

test.each([
  ['repeat', ['b', 'c']],
  ['skip', ['c']]
])('a write that was under way at a kill needs an answer; with %s, %j are sent', async (inDoubt, sent) => {
  const { workspace, id } = await killedDuring(sending(), 'b');
  const { doubt } = await resumptionOf(workspace, id);
  expect([formatMessage(doubt.what, 'en'), doubt.skippable]).toEqual([expect.stringContaining('service.test'), true]);
  const transport = service();
  expect(await failureOf(() => resumeNotebook(workspace, id, { transport }))).toContain('may have taken effect');
  const { record } = await resumeNotebook(workspace, id, { transport, inDoubt });
  expect([record.status, transport.asked]).toEqual(['succeeded', sent]);
});

test('a repeatable write is resumed with no question', async () => {
  const { workspace, id } = await killedDuring(sending({ repeatable: true }), 'b');
  const transport = service();
  await resumeNotebook(workspace, id, { transport });
  expect(transport.asked).toEqual(['b', 'c']);
});

test.each([
  ['refused', 409, {}, 'succeeded', 'abbc'],
  ['may have taken', 500, {}, 'failed', 'ab'],
  ['may have taken, and can take twice', 500, { repeatable: true }, 'succeeded', 'abbc']
])('a retry after a write that the service %s', async (_, status, options, outcome, asked) => {
  const transport = once('b', status);
  const { record } = await runNotebook(sending({ retries: { count: 2 }, ...options }), { transport, files });
  expect([record.status, transport.asked.join('')]).toEqual([outcome, asked]);
});

test('a dry run sends no rows', async () => {
  const transport = service();
  const { record } = await runNotebook(sending(), { transport, files, dry: true });
  expect([record.status, transport.asked]).toEqual(['succeeded', []]);
});

const POSTING = workflow([
  { id: 'loop', kind: 'each', days: WEEK, body: 'ask', parallel: 3, retries: { count: 1 } },
  ...loading('day', { ask: { method: 'POST', body: 'x' } })
]);

test('a request that cannot be repeated never runs ahead, and a retry of its loop does not send it again', async () => {
  const transport = once('2025-01-03', 500);
  const { record, warnings } = await runNotebook(POSTING, { transport });
  expect([record.status, transport.asked]).toEqual(['failed', days(3)]);
  expect(warnings).toEqual([expect.stringContaining('was not retried')]);
});

test('on resume it can be repeated, and not skipped', async () => {
  const { workspace, id } = await killedDuring(POSTING, '2025-01-03');
  const transport = service();
  expect(await failureOf(() => resumeNotebook(workspace, id, { transport, inDoubt: 'skip' }))).toContain(
    'cannot be skipped'
  );
  expect(await failureOf(() => resumeNotebook(workspace, id, { transport }))).toContain(
    'only by making the call again'
  );
  await resumeNotebook(workspace, id, { transport, inDoubt: 'repeat' });
  expect([transport.asked, await savedCodes(workspace)]).toEqual([days(7).slice(2), days(7)]);
});

test('a request whose reply nothing reads can be skipped, and the question says which call it was', async () => {
  const source = workflow([
    ...reading({ code: 'text' }),
    { id: 'loop', kind: 'each', body: 'post' },
    { id: 'post', name: 'Tell them', kind: 'request', url: 'http://service.test/{{code}}', method: 'POST', body: 'x' },
    { id: 'save', kind: 'save', input: 'loop', table: 'Item', map: { code: 'code' } }
  ]);
  const { workspace, id } = await killedDuring(source, 'b');
  const { doubt } = await resumptionOf(workspace, id);
  expect([formatMessage(doubt.what, 'en'), doubt.skippable]).toEqual([
    'POST http://service.test/b (cell “Tell them”, 2025-01-31 22:50:00 (UTC), code = b)',
    true
  ]);
  const transport = service();
  await resumeNotebook(workspace, id, { transport, inDoubt: 'skip' });
  expect([transport.asked, await savedCodes(workspace)]).toEqual([['c'], ['a', 'b', 'c']]);
});
