import { expect, test } from 'vitest';
import { formulaVocabulary, libraryEntries, mainKeys, storeLibraryItem } from '$lib/services/formulas/formulas';
import { exportNotebook } from '$lib/services/notebooks/notebook-files';
import { openPrices } from '../../../support/editor-session';
import { failureOf, newWorkspace } from '../../../support/harness';

test('a library formula is edited once for its users, is exported with them, and is not deleted under them', async () => {
  const { workspace, give, edit, view } = await openPrices();
  const item = { id: 'WITH_TAX', name: 'With tax', formula: 'number(price) * 1.2' };
  const was = await storeLibraryItem(workspace, 'formula', item);
  await give('source', 'item,price\ntea,10.5');
  const amount = ({ cells }) => cells.shape.preview.rows.rows[0][2];
  expect(amount(await edit('number(price)', `'formula("WITH_TAX")'`))).toBe('12.6');
  expect(await libraryEntries(workspace)).toMatchObject([{ uses: [{ kind: 'notebook', name: 'Prices' }] }]);
  expect(await failureOf(() => storeLibraryItem(workspace, 'formula', undefined, was))).toContain(
    'WITH_TAX is in use by: notebook “Prices”'
  );

  await storeLibraryItem(workspace, 'formula', { ...item, formula: 'number(price) * 3' }, was);
  expect(amount(await view())).toBe('31.5');
  expect(await (await exportNotebook(workspace, 'PRICES')).text()).toContain('formula: number(price) * 3');
});

test('a formula is offered the tables that have a key, and their keys', async () => {
  const workspace = await newWorkspace();
  const { tables, functions } = formulaVocabulary(workspace);
  expect(tables.find(({ id }) => id === 'Currency').key).toMatchObject([{ name: 'code' }]);
  expect(functions.map(({ name }) => name)).toContain('dict');
  expect(await mainKeys(workspace, 'Currency')).toEqual(['EUR', 'RUB', 'USD']);
});
