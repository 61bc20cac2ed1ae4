import { expect, test } from 'vitest';
import { diffOf } from '$lib/cells/save/diff';
import { Saver } from '$lib/cells/save/saver';
import { formatMessage } from '$lib/messages/wording';
import { Batch } from '$lib/table/batch';
import { newWorkspace, NOW } from '../../../support/harness';

test('a diff lists every row by outcome, with old values and reasons, and writes nothing', async () => {
  const tables = await newWorkspace();
  const fields = ['code', 'number'].map((name) => ({ name, type: 'text' }));
  const scope = { tables, fields, attributes: [], timeZone: 'UTC', now: () => NOW };
  const saver = new Saver({ table: 'Currency', mode: 'upsert', map: { code: 'code', number: 'number' } }, scope);
  const rows = ['USD 840', 'EUR 1', 'JPY 392', 'gbp 826', 'CHF x'].map((line) => line.split(' '));
  const diff = await diffOf(saver, { rows: Batch.fromRows(fields, rows), parameters: {}, gapsOf: () => undefined });

  expect(diff.counts).toEqual({ new: 1, changed: 1, unchanged: 1, duplicate: 0, rejected: 2 });
  expect(diff.of('changed').rows.map(({ before, values }) => [before[2], values[2]])).toEqual([['978', '1']]);
  expect(diff.of('rejected').rows.map(({ reason }) => formatMessage(reason, 'en'))).toEqual([
    expect.stringContaining('Row 4 (gbp): code = gbp: Write the code in capitals'),
    expect.stringContaining('Row 5: number: “x” is not a number.')
  ]);
  expect(tables.table('Currency').ids()).toHaveLength(3);
});
