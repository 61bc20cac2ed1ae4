import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { EXAMPLES } from '$lib/examples';
import { FIRST_NOTEBOOK } from '$lib/examples/first';
import { sampleTransport } from '$lib/examples/sample-service';
import { message } from '$lib/messages/message';
import { formatMessage } from '$lib/messages/wording';
import { PreviewSession } from '$lib/services/editor/preview-session';
import { storeNotebook } from '$lib/store/repositories/notebooks';
import { addRow } from '$lib/services/tables/rows';
import { SERVICE_SECRETS } from '$lib/store/repositories/secrets';
import { Pacer } from '$lib/io/http/pacer';
import { threadSandbox } from '../../../../src/cli/sandbox';
import { failureOf, newWorkspace, NOW, runNotebook, tableRows, testClock } from '../../../support/harness';

const ID = 'EXCH_RATE_LOAD';
const days = (from, to = from) => ({ LOAD_FROM_DT: from, LOAD_TO_DT: to });
const DAY = days('2025-01-15');
const column = ({ trace: { output } }, name) =>
  output.rows.vectors[output.rows.columns.findIndex((each) => each.name === name)].toArray();

async function ratesBench() {
  const workspace = await newWorkspace();
  await storeNotebook(workspace, parseNotebook(FIRST_NOTEBOOK), FIRST_NOTEBOOK, 'add');
  const [clock, bench, calls] = [testClock(), new PreviewSession(workspace, ID), []];
  const service = sampleTransport(clock.now);
  const look = async (entries = DAY, source = FIRST_NOTEBOOK, on = bench) =>
    Object.fromEntries((await on.preview(source, entries)).cells);
  const ask = (send = (call, signal) => (calls.push(call), service.send(call, signal))) =>
    bench.ask('request', { transport: { paced: false, send }, pacer: new Pacer(clock) }, new AbortController().signal);
  return { workspace, bench, calls, look, ask };
}

test('before any reply the columns are known, and every cell names the request that it waits for', async () => {
  const { look } = await ratesBench();
  const { known, save } = await look();
  expect(known.shape.map(({ name }) => name)).toContain('unit_rate');
  expect([known.waiting, save.waiting]).toEqual(Array(2).fill({ cell: 'request', why: 'notRun' }));
});

test('a required attribute with no source is told in a preview whose rows are all stored, and stops no run of them', async () => {
  const workspace = await newWorkspace();
  const source = (map, mode = 'upsert') => `format: 1
id: ITEMS
types: [{ id: Item, attributes: { code: { type: text }, price: { type: decimal, required: true } }, keys: [[code]] }]
cells:
  - { id: rows, kind: read, table: Item }
  - { id: save, kind: save, table: Item, mode: ${mode}, map: ${map} }`;
  const whole = source('{ code: code, price: price }');
  await storeNotebook(workspace, parseNotebook(whole), whole, 'add');
  await addRow(workspace, 'Item', { code: 'a', price: '1' }, 'UTC');
  const warnings = async (text) =>
    (await new PreviewSession(workspace, 'ITEMS').preview(text, {})).cells
      .get('save')
      .warnings.map((each) => formatMessage(each, 'en'));
  expect(await warnings(source('{ code: code }'))).toEqual([
    expect.stringContaining('“price” is required and has no source')
  ]);
  expect([await warnings(whole), await warnings(source('{ code: code }', 'update'))]).toEqual([[], []]);
  const run = await runNotebook(source('{ code: code }'), { workspace });
  expect([run.record.status, run.warnings]).toEqual(['succeeded', []]);
});

test('a loop’s outline tells the handlers in its body from its usual way', async () => {
  const source = `format: 1
id: DAYS
cells:
  - { id: days, kind: each, days: { from: today(), to: today() }, body: work }
  - { id: work, kind: wait, seconds: 1, onError: mend, next: days }
  - { id: mend, kind: wait, seconds: 1, next: days }`;
  const { cells } = await new PreviewSession(await newWorkspace(), 'DAYS').preview(source, {});
  expect(cells.get('days').prepared.turn.outline()).toMatchObject({ body: ['work', 'mend'], handlers: ['mend'] });
});

test('one reply serves every later edit, and a save shows its plan without writing', async () => {
  const { workspace, look, ask, calls } = await ratesBench();
  await look();
  await ask();
  const { revision } = workspace.head;
  const before = await look();
  const after = await look(DAY, FIRST_NOTEBOOK.replace('Vcurs / Vnom', 'Vcurs / Vnom * 0 + 7'));
  expect(column(after.known, 'unit_rate')).toEqual(['7', '7']);
  expect(after.rates.trace.output).toBe(before.rates.trace.output);
  expect(after.save.plan.counts).toMatchObject({ new: 2 });
  expect([calls.length, workspace.head.revision, await tableRows(workspace, 'CurrencyRate')]).toEqual([
    1,
    revision,
    []
  ]);
});

test('a reply keeps the day that it was asked for, and is not saved once it is out of date', async () => {
  const { bench, look, ask } = await ratesBench();
  await look();
  await ask();
  const { known, save } = await look(days('2025-01-10'));
  expect(column(known, 'curr_date')).toEqual(['2025-01-15', '2025-01-15']);
  expect(save.stale).toEqual({ cell: 'request', why: 'parameters' });
  expect(await failureOf(() => bench.startAt('save'))).toContain('out of date');
  expect((await look(DAY, FIRST_NOTEBOOK.replace('T00:00:00', 'T12:00:00'))).save.stale.why).toBe('edited');
  expect((await look(DAY, FIRST_NOTEBOOK.replace('en: Request data', 'en: Ask'))).save.stale).toBeUndefined();
});

test('rows from a pasted reply are shown and never written', async () => {
  const { bench, look, ask } = await ratesBench();
  await look();
  await ask();
  await bench.provide('request', 'pasted', (await look()).request.trace.output, message('log.noCase'));
  expect((await look()).save.plan.counts).toMatchObject({ new: 2 });
  expect(await failureOf(() => bench.startAt('save'))).toContain('pasted reply');
});

test('another tab finds the reply, and a failed call does not lose it', async () => {
  const { workspace, bench, look, ask } = await ratesBench();
  await look();
  await ask();
  await ask(async () => ({ status: 404, headers: {}, bytes: new Uint8Array() }));
  const own = await look();
  expect(formatMessage(bench.failureOf(own.request).error, 'en')).toContain('404');
  expect(await failureOf(() => bench.startAt('save'))).toContain('out of date');
  expect((await look(DAY, FIRST_NOTEBOOK, new PreviewSession(workspace, ID))).known.trace.output.rows.toRows()).toEqual(
    own.known.trace.output.rows.toRows()
  );
  expect(own.known.trace.output.rows).toHaveLength(2);
});

test('after a run the previews show its last turn, under that turn’s day', async () => {
  const { workspace, bench, look } = await ratesBench();
  const entries = days('2025-01-14', '2025-01-15');
  let started;
  await runNotebook(FIRST_NOTEBOOK, { workspace, entries, onStart: (...both) => (started = both) });
  await bench.adopt(started[0], started[1]);
  const { known, save } = await look(entries);
  expect([column(known, 'curr_date')[0], save.stale]).toEqual(['2025-01-15', undefined]);
  expect(save.plan.counts).toMatchObject({ new: 0, changed: 0, unchanged: 2 });
});

test('a save writes by itself from a reply that was just asked for, but not from one of another tab or day', async () => {
  const { workspace, bench, look, ask } = await ratesBench();
  await look();
  await ask();
  await look();
  expect(Object.keys((await bench.startAt('save')).outputs).at(-1)).toBe('known');
  const other = new PreviewSession(workspace, ID);
  await look(DAY, FIRST_NOTEBOOK, other);
  expect(await failureOf(() => other.startAt('save'))).toContain('out of date');
  workspace.options.now = () => NOW + 86_400_000;
  expect(await failureOf(() => bench.startAt('save'))).toContain('out of date');
});

test('a loop’s kept reply is shown with all the values of its own turn, and is not written', async () => {
  const [source, entries] = [EXAMPLES.get('cbr-history'), days('2025-01-14', '2025-01-15')];
  let started;
  const { workspace } = await runNotebook(source, { entries, onStart: (...both) => (started = both) });
  const bench = new PreviewSession(workspace, parseNotebook(source).id);
  await bench.adopt(started[0], started[1]);
  const { cells } = await bench.preview(source, entries);
  expect(cells.get('save').plan.counts).toMatchObject({ changed: 0, unchanged: 2 });
  expect(await failureOf(() => bench.startAt('save'))).toMatch(/Run up to here/);
});

test.each([
  [
    'a loop',
    '{ id: x, kind: each, body: turn, collect: turn, next: save }, { id: turn, kind: transform, steps: [], next: x }'
  ],
  ['a set cell', '{ id: x, kind: set, formula: \'attr("N", 2)\' }'],
  [
    'rows that are set aside',
    '{ id: x, kind: transform, steps: [{ kind: formula, field: n, value: 1 / (number - 643), rejects: { percent: 100 } }] }'
  ]
])('a save after %s needs a run', async (_, between) => {
  const bench = new PreviewSession(await newWorkspace(), 'N');
  const cells = `{ id: all, kind: read, table: Currency }, ${between}, { id: save, kind: save, table: Currency, mode: replace, map: { code: code } }`;
  const { plan } = await bench.preview(
    `{ format: 1, id: N, variables: [{ id: N, type: integer, keep: true }], cells: [${cells}] }`,
    {}
  );
  expect([...plan.problems]).toEqual([]);
  expect(await failureOf(() => bench.startAt('save'))).toContain('a part of what “x” does');
});

test('an unfinished cell still gets its input, and the cells after it wait for it', async () => {
  const bench = new PreviewSession(await newWorkspace(), 'N');
  const source = `{ format: 1, id: N, cells: [{ id: ask, kind: request }, { id: rows, kind: extract }, { id: shape, kind: transform, steps: [] }] }`;
  await bench.provide('ask', 'pasted', { bytes: new TextEncoder().encode('<a/>') }, message('log.noCase'));
  const { cells } = await bench.preview(source, {});
  expect(cells.get('rows').input).toMatchObject({ bytes: { length: 4 } });
  expect(cells.get('shape').waiting).toEqual({ cell: 'rows', why: 'mistake' });
});

test('a secret in a pasted reply is masked, also one that is added later, and a chosen file is left as it is', async () => {
  const workspace = await newWorkspace();
  const bench = new PreviewSession(workspace, 'N');
  const source = `{ format: 1, id: N, cells: [{ id: ask, kind: request }, { id: own, kind: file }] }`;
  const add = (name, value) => SERVICE_SECRETS.write(workspace, name, { name, value, origins: [] });
  const stored = async (cell) =>
    (await workspace.list(`reply/N/${cell}/`)).map(({ blobs }) => Buffer.from(blobs[0], 'base64').toString());
  await add('A', 'first-key');
  await bench.preview(source, {});
  for (const cell of ['ask', 'own'])
    await bench.provide(
      cell,
      'pasted',
      { bytes: new TextEncoder().encode('first-key later-key') },
      message('log.noCase')
    );
  expect(await stored('ask')).toEqual(['********* later-key']);
  await add('B', 'later-key');
  const { cells } = await bench.preview(source, {});
  expect(Buffer.from(cells.get('ask').trace.output.bytes).toString()).toBe('********* *********');
  expect([await stored('ask'), await stored('own')]).toEqual([['********* *********'], ['first-key later-key']]);
});

async function benchOf(request, reply) {
  const bench = new PreviewSession(await newWorkspace(), 'T');
  const ask = { id: 'ask', kind: 'request', url: 'https://api.test/', ...request };
  const look = async (...cells) =>
    (await bench.preview(JSON.stringify({ format: 1, id: 'T', cells: [ask, ...cells] }), {})).cells.get('ask');
  const send = async () => ({ status: 200, headers: {}, bytes: new TextEncoder().encode(reply) });
  await look();
  await bench.ask(
    'ask',
    { transport: { paced: false, send }, pacer: new Pacer(testClock()) },
    new AbortController().signal
  );
  return { bench, look };
}

test('a first page is called that, and not an edit', async () => {
  const { look } = await benchOf({ paging: { by: 'page', first: 1 } }, '{"data": [{"a": 1}]}');
  expect((await look()).stale.why).toBe('firstPage');
  const rows = { id: 'rows', kind: 'extract', format: 'json', rows: 'data', fields: { a: 'text' } };
  expect((await look(rows)).stale.why).toBe('morePages');
});

test('a call that lacks its secret is not shown as sent', async () => {
  const { bench, look } = await benchOf({ auth: { kind: 'bearer', secret: 'TOKEN' } }, '{}');
  const { error, trace } = bench.failureOf(await look());
  expect([error.code, trace.exchange]).toEqual(['secret.missing', undefined]);
});

test('a script’s rows from a run are out of date once a load changes what it was given', async () => {
  const source = `format: 1
id: COUNTED
cells:
  - { id: rates, kind: read, table: CurrencyRate }
  - { id: count, kind: script, replace: true, columns: { n: integer }, code: 'return [{ n: rows.length }]' }
  - { id: shown, kind: chart, x: n, y: n }`;
  let started;
  const { workspace } = await runNotebook(source, { sandbox: threadSandbox, onStart: (...both) => (started = both) });
  const bench = new PreviewSession(workspace, 'COUNTED');
  await bench.adopt(started[0], started[1]);
  const stale = async (on) => (await on.preview(source, {})).cells.get('shown').stale;
  expect([await stale(bench), await stale(new PreviewSession(workspace, 'COUNTED'))]).toEqual([undefined, undefined]);
  await runNotebook(FIRST_NOTEBOOK, { workspace, entries: DAY });
  expect(await stale(bench)).toEqual({ cell: 'count', why: 'input' });
  await bench.ask('count', { pacer: new Pacer(testClock()), sandbox: threadSandbox }, new AbortController().signal);
  expect(await stale(bench)).toBeUndefined();
});

test('a reply that repeats a secret is shown with a warning, in another tab too, until a clean one comes', async () => {
  const { bench, look } = await benchOf({ auth: { kind: 'bearer', secret: 'TOKEN' } }, '{}');
  const secrets = async () => [{ name: 'TOKEN', value: 'a-long-secret-value', origins: ['https://api.test'] }];
  const ask = (reply) => {
    const send = async () => ({ status: 200, headers: {}, bytes: new TextEncoder().encode(reply) });
    const host = { transport: { paced: false, send }, pacer: new Pacer(testClock()), secrets };
    return bench.ask('ask', host, new AbortController().signal);
  };
  await ask('{"you sent": "a-long-secret-value"}');
  const warnings = [message('secret.echoed', { name: 'TOKEN' })];
  expect((await look()).warnings).toEqual(warnings);
  const other = await new PreviewSession(bench.workspace, 'T').preview(
    JSON.stringify({ format: 1, id: 'T', cells: [(await look()).draft] }),
    {}
  );
  expect(other.cells.get('ask').warnings).toEqual(warnings);
  await ask('{}');
  expect((await look()).warnings).toEqual([]);
});
