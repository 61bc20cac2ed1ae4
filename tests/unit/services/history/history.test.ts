import { expect, test } from 'vitest';
import { definitionFile, logPage, rowChanges, runDetails, runList } from '$lib/services/history/history';
import { exportRejected, rejectedGroups, rejectedRow, rejectedWindow } from '$lib/services/history/rejected';
import { changedValues, undoLoad, undoPreview } from '$lib/services/undo/preview';
import { english, openEditor, openPrices, PRICES } from '../../../support/editor-session';
import { failureOf, tableRows } from '../../../support/harness';

const differences = (row) => row.differences.map(({ field, from, to }) => [field.name, from, to]);

test('runs are listed by status up to a limit, each with its text and its log', async () => {
  const { workspace, load, give, run } = await openPrices();
  const good = await load('tea,2');
  await give('source', 'other\n1');
  await run();
  expect(await runList(workspace, {}, 1)).toMatchObject({ items: [{ name: 'Prices' }], more: true });
  expect(await runList(workspace, { status: 'succeeded' }, 1)).toMatchObject({
    items: [{ record: { id: good.id } }],
    more: false
  });
  expect(await runDetails(workspace, good.id)).toMatchObject({ resumable: false, hasRejected: false });
  expect(await (await definitionFile(workspace, 'PRICES', good.definition)).text()).toBe(PRICES);
  const { entries, count } = await logPage(workspace, good.id, 0, 100);
  expect(entries.map(({ message }) => english(message))).toContainEqual(expect.stringContaining('1 new, 0 changed'));
  expect(await logPage(workspace, good.id, 1000, 1)).toEqual({ from: count - 1, count, entries: entries.slice(-1) });
  expect(await failureOf(() => runDetails(workspace, 'run-none'))).toMatch(/run/i);
});

test('a load’s changes show in the run, in the row’s history and in what its undo would do', async () => {
  const { workspace, load } = await openPrices();
  await load('tea,2');
  const { id } = await load('tea,3', 'ink,1');
  const [{ count, rows }] = await changedValues(workspace, id);
  expect([count, rows[0].key, differences(rows[0])]).toEqual([1, 'tea', [['amount', '2', '3']]]);
  const { items } = await rowChanges(workspace, 'Price', 1, 10);
  expect([items.map(({ kind }) => kind), items[0].author.run]).toEqual([['changed', 'added'], id]);

  const [{ groups }] = (await undoPreview(workspace, id)).tables;
  expect(groups.map(({ kind, rows }) => [kind, rows[0].key])).toEqual([
    ['remove', 'ink'],
    ['restore', 'tea']
  ]);
  await undoLoad(workspace, id, []);
  expect(await tableRows(workspace, 'Price')).toEqual([['tea', '2']]);
});

test('rejected rows are grouped by cell, shown with their reasons, and exported with them', async () => {
  const { workspace, load } = await openPrices();
  const { id } = await load('tea,2', 'ink,ask');
  const { groups } = await rejectedGroups(workspace, { state: 'waiting', limit: 5 });
  expect(groups).toMatchObject([{ run: id, notebookName: 'Prices', cell: 'shape', counts: { waiting: 1 } }]);
  expect((await rejectedGroups(workspace, { state: 'replayed', limit: 5 })).groups).toEqual([]);
  expect((await runDetails(workspace, id)).hasRejected).toBe(true);

  const [row] = (await rejectedWindow(workspace, groups[0], 'waiting', 0, 10)).rows;
  expect([row.number, english(row.reason)]).toEqual([2, expect.stringContaining('“ask” is not a number')]);
  expect(await rejectedRow(workspace, groups[0], row.id)).toEqual(['ink', 'ask']);
  const options = { format: 'standard', headings: 'ids', language: 'en', locale: 'en' } as const;
  const file = await exportRejected(workspace, groups[0], 'waiting', options);
  expect([file.name, await file.text()]).toEqual([
    'rejected-PRICES-shape.csv',
    expect.stringMatching(/^item,price,rejected_reason,rejected_parameters\r\nink,ask,.*is not a number/)
  ]);
});

test('rejected rows are exported though a column’s type differed from turn to turn', async () => {
  const { workspace, give, run } = await openEditor(`format: 1
id: N
cells:
  - { id: source, kind: file }
  - { id: rows, kind: extract, format: csv, fields: { n: integer } }
  - { id: turns, kind: each, body: choose, next: end }
  - { id: choose, kind: branch, cases: [{ when: attr("n") == 1, next: word }], next: day }
  - { id: word, kind: transform, input: rows, steps: [{ kind: formula, field: x, value: '"one"' }], next: bad }
  - { id: day, kind: transform, input: rows, steps: [{ kind: formula, field: x, value: 'date("2024-01-02")' }] }
  - { id: bad, kind: transform, steps: [{ kind: formula, field: y, value: 1 / (n - n), rejects: { count: 9 } }], next: end }
`);
  await give('source', 'n\n1\n2');
  expect((await run()).record.error).toBeUndefined();
  const { groups } = await rejectedGroups(workspace, { state: 'waiting', limit: 1 });
  const options = { format: 'json', headings: 'ids', language: 'en', locale: 'en' } as const;
  const file = await exportRejected(workspace, groups[0], 'waiting', options);
  expect(JSON.parse(await file.text()).map(({ x }) => x)).toEqual(['one', 'one', '2024-01-02', '2024-01-02']);
});
