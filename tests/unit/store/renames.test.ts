import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/engine/notebook';
import { say } from '$lib/messages/wording';
import { bundleNotebook } from '$lib/store/bundle';
import { execute } from '$lib/store/execute';
import { saveLibraryItem } from '$lib/store/library';
import { storeNotebook } from '$lib/store/notebooks';
import { writtenType } from '$lib/store/forms';
import { saveType } from '$lib/store/types';
import { Pacer } from '$lib/transport/pacer';
import { threadSandbox } from '../../../src/cli/sandbox';
import { failureOf, newWorkspace, tableRows, testClock } from '../../support/harness';
import { notebook } from '../engine/notebooks';

const BILL = { id: 'Bill', attributes: { code: { type: 'text' }, old: { type: 'integer' } }, keys: [['code']] };
const START = { id: 'Start', parent: 'Run', attributes: { OLD: { type: 'integer', default: 1 } } };
const FIRST_WRITE = [
  { id: 'currencies', kind: 'read', table: 'Currency' },
  { id: 'first', kind: 'save', table: 'Bill', map: { code: 'code' } }
];
const BILLS = { id: 'bills', kind: 'read', table: 'Bill' };

async function stored(cells, rest = {}) {
  const workspace = await newWorkspace();
  const variables = [{ id: 'V', type: 'integer' }];
  const source = notebook([...FIRST_WRITE, BILLS, ...cells], {
    start: 'Start',
    types: [BILL, START],
    variables,
    ...rest
  });
  await storeNotebook(workspace, parseNotebook(source), source, 'add');
  return workspace;
}

async function rename(workspace, id, from, to) {
  const was = await writtenType(workspace, id);
  const { [from]: moved, ...others } = was.attributes;
  const definition = { ...was, attributes: { ...others, [to]: moved } };
  const change = { definition, was, renames: new Map([[from, to]]), timeZone: 'UTC' };
  const accepted = await saveType(workspace, change);
  if (accepted) await saveType(workspace, change, { accepted });
}

const run = async (workspace) =>
  execute(workspace, {
    source: await bundleNotebook(workspace, 'N'),
    entries: {},
    trigger: 'cli',
    files: new Map(),
    transport: undefined,
    sandbox: threadSandbox,
    pacer: new Pacer(testClock()),
    signal: new AbortController().signal
  });

const step = (one) => ({ kind: 'transform', steps: [one] });

test.each([
  ['old', { kind: 'save', table: 'Bill', map: { code: 'code', old: '1' } }],
  ['old', { kind: 'save', table: 'Bill', mode: 'replace', where: 'old > 0', map: { code: 'code' } }],
  ['old', { kind: 'read', table: 'Bill', fields: ['old'] }],
  ['old', { kind: 'read', table: 'Bill', where: 'etlValue("old") > 0' }],
  ['old', { kind: 'set', changes: [{ kind: 'refresh', variable: 'V', table: 'Bill', take: 'max', field: 'old' }] }],
  ['old', { kind: 'http', url: 'https://api.test/', fields: ['old'] }],
  ['old', step({ kind: 'formula', field: 'x', value: 'dict("Bill", code).old' })],
  ['old', step({ kind: 'lookup', field: 'x', table: 'Bill', match: { old: '1' } })],
  ['old', step({ kind: 'drop', fields: ['old'] })],
  ['old', step({ kind: 'rename', fields: { old: 'x' } })],
  ['old', step({ kind: 'sort', by: ['old'] })],
  ['old', step({ kind: 'distinct', fields: ['old'] })],
  ['OLD', step({ kind: 'filter', where: 'attr("OLD") > 0' })],
  ['OLD', { kind: 'request', url: 'https://api.test/{{OLD}}' }],
  ['OLD', { kind: 'notify', text: '{{OLD}}' }],
  ['OLD', { kind: 'fail', message: '{{OLD}}' }],
  ['OLD', { kind: 'script', code: 'log(params.OLD ?? 0)' }]
])('once %s is renamed, a notebook with %j does not start', async (name, cell) => {
  const workspace = await stored([{ id: 'user', ...cell }]);
  await rename(workspace, name === 'old' ? 'Bill' : 'Start', name, 'fresh');
  expect(await failureOf(() => run(workspace))).toMatch(new RegExp(`user.*${name}`));
  expect(await tableRows(workspace, 'Bill')).toEqual([]);
});

test.each([
  ['old', 'for (const row of rows) row.total = row.old ?? 0'],
  ['old', 'return rows.map(({ code, old = 0 }) => ({ ...rows[0], code, total: old }))'],
  ['OLD', 'const { OLD = 0 } = params; for (const row of rows) row.total = OLD']
])('nor does a script take the renamed %s for empty: %s', async (name, code) => {
  const workspace = await stored([{ id: 'user', kind: 'script', columns: { total: 'integer' }, code }]);
  expect((await run(workspace)).status).toBe('succeeded');
  await rename(workspace, name === 'old' ? 'Bill' : 'Start', name, 'fresh');
  expect(say((await run(workspace)).error.message, 'en')).toContain(`“${name}”`);
});

test('a library variable cannot be renamed while a notebook uses it', async () => {
  const library = { variables: [{ id: 'SHARED', type: 'integer', keep: true }] };
  const workspace = await stored([], { library, variables: [{ use: 'SHARED' }] });
  const [was] = workspace.library.variables;
  const renaming = () => saveLibraryItem(workspace, 'variable', { ...was, id: 'OTHER' }, was);
  expect(await failureOf(renaming)).toContain('SHARED is in use by: notebook');
});
