import { expect, test } from 'vitest';
import { readKept, undoVariables } from '$lib/store/repositories/variables';
import { Writer } from '$lib/store/commits/writer';
import { failureOf, runNotebook } from '../../support/harness';
import { withParameters } from '../../support/notebooks';
import { increment, loading, note, service, WEEK, workflow } from '../../support/workflows';

const changing = (...changes) => ({ id: 'change', kind: 'set', changes });
const COUNTER = workflow([increment('count', 'N')], {
  variables: [{ id: 'N', type: 'integer', default: 10, keep: true }]
});
const keptOf = async (workspace, key) => (await readKept(workspace, [key]))[key]?.value;
const undo = (workspace, run) => new Writer(workspace, 'undo').once((group) => undoVariables(workspace, [run], group));

test('a default reads parameters and earlier variables, and changes apply in order and exactly', async () => {
  const variables = [
    { id: 'A', type: 'decimal', default: 'attr("P") / 10' },
    { id: 'B', type: 'decimal', default: 'attr("A") * 2' },
    { id: 'D', type: 'date', default: '"2024-02-28"' }
  ];
  const cell = changing(
    { kind: 'increment', variable: 'A', by: 'attr("B")' },
    { kind: 'set', variable: 'B', value: 'attr("A") + 1' },
    { kind: 'increment', variable: 'D', by: 2 }
  );
  const { working, record } = await runNotebook(
    workflow([cell], { variables, ...withParameters({ P: { type: 'integer', default: 1 } }) })
  );
  expect([working, record.parameters]).toEqual([{ P: '1', A: '0.3', B: '1.3', D: '2024-03-01' }, { P: '1' }]);
});

test.each([
  [{ take: 'max', field: 'n' }, '10'],
  [{ take: 'min', field: 'n' }, '2'],
  [{ take: 'sum', field: 'n', where: 'code != "c"' }, '19'],
  [{ take: 'count' }, '4'],
  [{ take: 'count', field: 'n' }, '3'],
  [{ take: 'max', field: 'n', where: 'false' }, '-1']
])('a refresh by %j sees the rows that the run has just saved, and gives %s', async (how, value) => {
  const cells = [...loading('N'), changing({ kind: 'refresh', variable: 'N', table: 'Item', ...how })];
  const source = workflow(cells, { variables: [{ id: 'N', type: 'integer', default: -1 }] });
  const transport = service(() => [
    ['a', 9],
    ['b', 10],
    ['c', 2],
    ['d', '']
  ]);
  expect((await runNotebook(source, { transport })).working.N).toBe(value);
});

test('a kept variable carries over to the next run, and undo puts it back unless it has changed since', async () => {
  const first = await runNotebook(COUNTER);
  const { workspace } = first;
  const second = await runNotebook(COUNTER, { workspace });
  expect(await undo(workspace, first.record.id)).toEqual([{ key: 'N/N', now: '12', changedSince: true }]);
  expect(await undo(workspace, second.record.id)).toEqual([
    { key: 'N/N', now: '12', before: '11', changedSince: false }
  ]);
  expect(await keptOf(workspace, 'N/N')).toBe('11');
  await undo(workspace, first.record.id);
  expect(await keptOf(workspace, 'N/N')).toBeUndefined();
});

const MARKED = { variables: [{ id: 'LAST', type: 'date', keep: true }] };
const mark = (value, rest = {}) => ({ ...changing({ kind: 'set', variable: 'LAST', value }), ...rest });

test('a run that stops early keeps no mark', async () => {
  const source = workflow([mark(WEEK.from), ...loading('LAST')], MARKED);
  const { workspace, record } = await runNotebook(source, { transport: service(), stopAfter: 'rows' });
  expect([record.status, await keptOf(workspace, 'N/LAST')]).toEqual(['succeeded', undefined]);
});

test('a formula that does not set a variable keeps nothing', async () => {
  const keptAfter = async (formula) =>
    keptOf((await runNotebook(workflow([{ id: 'again', kind: 'set', formula }], MARKED))).workspace, 'N/LAST');
  expect(await keptAfter('attr("LAST", today())')).toBe('2025-01-31');
  expect(await keptAfter('if (false) { attr("LAST", today()) }')).toBeUndefined();
});

test('a handler that ends in a fail cell keeps a counter, and no mark', async () => {
  const cells = [
    increment('mark', 'MARK'),
    ...loading('MARK', { ask: { onError: 'count' }, save: { next: 'end' } }),
    increment('count', 'FAILURES'),
    { id: 'stop', kind: 'fail' }
  ];
  const variables = ['MARK', 'FAILURES'].map((id) => ({ id, type: 'integer', keep: true, counter: id === 'FAILURES' }));
  const { workspace } = await runNotebook(workflow(cells, { variables }), { transport: service(() => 404) });
  expect([await keptOf(workspace, 'N/MARK'), await keptOf(workspace, 'N/FAILURES')]).toEqual([undefined, '1']);
});

test('what a cell can read is plain data', async () => {
  let attributes;
  await runNotebook(COUNTER, { onStart: (_, plan) => (attributes = plan.attributesAt('count')) });
  expect(structuredClone(attributes)).toEqual([{ name: 'N', type: 'integer', label: 'N' }]);
});

test('a value kept under another type gives way to the default', async () => {
  const { workspace } = await runNotebook(COUNTER);
  const source = workflow([note('a')], { variables: [{ id: 'N', type: 'date', default: WEEK.from, keep: true }] });
  expect((await runNotebook(source, { workspace })).working.N).toBe('2025-01-01');
});

test.each([
  ['The library has no variable N', [{ use: 'N' }]],
  [
    'is already called N',
    [
      { id: 'N', type: 'integer' },
      { id: 'N', type: 'date' }
    ]
  ],
  ['N: default:', [{ id: 'N', type: 'integer', default: 'today()' }]],
  ['Only a number or a date can be incremented', [{ id: 'N', type: 'text' }]]
])('a mistake is found before the run: %s', async (words, variables) =>
  expect(await failureOf(() => runNotebook(workflow([increment('count', 'N')], { variables })))).toContain(words)
);
