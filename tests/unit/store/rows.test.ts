import { expect, test } from 'vitest';
import { listTable } from '$lib/store/listing';
import { addRow } from '$lib/store/rows';
import { newWorkspace, tableRows } from '../../support/harness';

const codes = (violations) => violations.map(({ fields, message }) => [fields, message.code]);

const addRate = (workspace, currency, day, rate = '99.50') =>
  addRow(
    workspace,
    'CurrencyRate',
    { currency, base: 'RUB', start_date: day, end_date: day, effective_date: day, rate, nominal: '1', quoted: '99.5' },
    'UTC'
  );

test('an entered row is read by its types, and marked as written by hand', async () => {
  const workspace = await newWorkspace();
  expect(await addRow(workspace, 'Currency', { code: ' JPY ', name: '', number: '392' }, 'UTC')).toEqual([]);
  expect(workspace.table('Currency').stored(4)).toMatchObject({
    values: ['JPY', null, '392', null],
    meta: { writer: 'hand' }
  });
});

test('a row that breaks a rule is not added, and the violation names its field', async () => {
  const workspace = await newWorkspace();
  const fieldsOf = async (adding) => (await adding).map(({ fields }) => fields);
  expect(await fieldsOf(addRow(workspace, 'Currency', { name: 'Yen' }, 'UTC'))).toEqual([['code']]);
  expect(await fieldsOf(addRate(workspace, 'XXX', '2025-01-01'))).toEqual([['currency']]);
  expect(await fieldsOf(addRate(workspace, 'USD', '2025-01-01', '0'))).toEqual([['rate']]);
  expect(workspace.head.revision).toBe(1);
});

test('of two tabs that add one key at once, only one succeeds', async () => {
  const first = await newWorkspace();
  const tabs = [first, await newWorkspace(first.storage)];
  const results = await Promise.all(tabs.map((tab) => addRow(tab, 'Currency', { code: 'JPY' }, 'UTC')));
  expect(codes(results.flat())).toEqual([[['code'], 'save.keyTaken']]);
  expect(await tableRows(first, 'Currency')).toHaveLength(4);
});

test('a listing is in its type’s order with references as keys, and keeps to the commit that it was made at', async () => {
  const workspace = await newWorkspace();
  await addRow(workspace, 'Currency', { code: 'AUD' }, 'UTC');
  await addRate(workspace, 'AUD', '2025-01-02');
  await addRate(workspace, 'USD', '2025-01-01');
  const before = await listTable(workspace, 'CurrencyRate');
  await addRate(workspace, 'AUD', '2025-01-01');
  const after = await listTable(workspace, 'CurrencyRate');
  const brief = (rows) => [...rows].map(([currency, , day]) => `${day} ${currency}`);
  expect(brief(before.rows())).toEqual(['2025-01-01 USD', '2025-01-02 AUD']);
  expect(brief(after.rows())).toEqual(['2025-01-01 AUD', '2025-01-01 USD', '2025-01-02 AUD']);
  expect([...after.rows(1, 2)]).toEqual([
    ['USD', 'RUB', '2025-01-01', '2025-01-01', '99.5', '1', '99.5', '2025-01-01']
  ]);
});
