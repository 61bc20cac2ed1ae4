import { expect, test } from 'vitest';
import { failureOf, runNotebook } from '../../support/harness';
import { notebook } from '../../support/notebooks';
import { days, increment, loading, note, savedCodes, service, WEEK, workflow } from '../../support/workflows';

const START = { id: 'Day', parent: 'Run', attributes: { DAY: { type: 'date', required: true, future: false } } };
const LOAD = notebook(loading('DAY'), { id: 'Load', name: 'Load a day', start: 'Day' });
const call = (rest = {}) => ({ id: 'go', kind: 'call', notebook: 'Load', params: { DAY: '"2025-01-01"' }, ...rest });
const calling = (cells, notebooks = { Load: LOAD }, { library = {}, ...rest } = {}) =>
  workflow(cells, { types: [START], library: { notebooks, ...library }, ...rest });

test('a called notebook runs with its parameters, as a part of the run, several at a time in a loop', async () => {
  const transport = service();
  const cells = [
    { id: 'loop', kind: 'each', days: WEEK, body: 'go', parallel: 3 },
    call({ params: { DAY: 'attr("day")' } })
  ];
  const { record, workspace } = await runNotebook(calling(cells), { transport });
  expect([await savedCodes(workspace), record.cells['go/save'].saved.new, transport.most]).toEqual([days(7), 7, 3]);
  expect(workspace.table('Item').stored(1).meta.writer).toBe(record.id);
});

test('a failure inside is placed at the call, and names the notebook and its cell', async () => {
  const { record, error } = await runNotebook(calling([call()]), { transport: service(() => 404) });
  expect(record.error.cell).toBe('go');
  expect(error).toMatch(/^In “Load a day”: Cell “ask” \(ask\): .*404/);
});

test('the called notebook checks its parameters', async () => {
  const { error } = await runNotebook(calling([call({ params: { DAY: '"2099-01-01"' } })]));
  expect(error).toContain('“Load a day” refused its parameters. DAY:');
});

test('the caller can take over when the called notebook ends with a fail cell', async () => {
  const Load = notebook([{ id: 'stop', kind: 'fail', message: 'No data' }], { id: 'Load' });
  const { record, working } = await runNotebook(calling([call({ params: {}, onError: 'a' }), note('a')], { Load }));
  expect([record.status, working.ERROR_MESSAGE]).toEqual(['succeeded', 'In “Load”: Cell “stop” (stop): No data']);
});

test('a kept library variable has one value in the caller and in the called notebook', async () => {
  const variables = [{ use: 'COUNT' }];
  const library = { variables: [{ id: 'COUNT', type: 'integer', keep: true }] };
  const Load = notebook([increment('inner', 'COUNT')], { id: 'Load', variables, library });
  const source = calling(
    [increment('a', 'COUNT'), call({ params: {} }), increment('b', 'COUNT')],
    { Load },
    { library, variables }
  );
  const { workspace } = await runNotebook(source);
  expect((await runNotebook(source, { workspace })).working.COUNT).toBe('6');
});

const relay = (id, to) => notebook([call({ notebook: to, params: {} })], { id });

test.each([
  ['N → N', calling([call({ notebook: 'N' })])],
  [
    'N → A → B → A',
    calling([call({ notebook: 'A', params: {} })], { A: relay('A', 'B'), B: relay('B', 'A') } as never)
  ],
  ['There is no notebook Other', calling([call({ notebook: 'Other' })])],
  ['needs the parameter DAY', calling([call({ params: {} })])],
  ['OTHER', calling([call({ params: { OTHER: '1' } })])],
  ['In “Load”: Cell “ask”', calling([call({ params: {} })], { Load: notebook(loading('NONE'), { id: 'Load' }) })]
])('a mistake is found before the run: %s', async (words, source) =>
  expect(await failureOf(() => runNotebook(source))).toContain(words)
);
