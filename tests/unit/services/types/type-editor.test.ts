import { expect, test } from 'vitest';
import { syncNotebook } from '$lib/services/notebooks/notebooks';
import { draftForm, formHints } from '$lib/services/types/forms';
import { removeType, storeType, typeEntries, typeSample, typeUses } from '$lib/services/types/type-editor';
import { english, openPrices } from '../../../support/editor-session';
import { failureOf, newWorkspace, tableRows } from '../../../support/harness';

test('a renamed attribute keeps its rows and reaches the notebook, once the review is accepted', async () => {
  const { workspace, load } = await openPrices();
  await load('tea,1.5');
  const { definition: was } = (await typeEntries(workspace)).find(({ type }) => type.id === 'Price');
  const { item, amount } = was.attributes;
  const renames = new Map([['amount', 'cost']]);
  const change = (cost) => ({ was, renames, definition: { ...was, attributes: { item, cost } } });
  const { blockers } = await storeType(workspace, change({ ...amount, type: 'integer' }));
  expect(blockers.map(english)).toEqual([expect.stringContaining('cannot become “integer” without loss')]);

  const review = await storeType(workspace, change(amount));
  expect(review.followed).toMatchObject([{ kind: 'notebook', name: 'Prices' }]);
  expect(await storeType(workspace, change(amount), review)).toBeUndefined();
  expect(await syncNotebook(workspace, 'PRICES')).toContain('cost: amount');
  expect(await typeSample(workspace, 'Price')).toEqual({ item: 'tea', cost: '1.5' });
  await load('ink,2');
  expect(await tableRows(workspace, 'Price')).toHaveLength(2);
});

test('a type tells its users and its rows, and is not deleted under a user', async () => {
  const { workspace, load } = await openPrices();
  await load('tea,1.5');
  expect(await typeUses(workspace, 'Price')).toMatchObject({ uses: [{ id: 'PRICES' }], rows: 1 });
  expect(await failureOf(() => removeType(workspace, 'Price'))).toContain('Prices');
});

test('the form of a type that is not saved yet shows its checks and its advice', async () => {
  const workspace = await newWorkspace();
  const checks = [
    { formula: 'size > 0', message: 'Too small' },
    { formula: 'size > 9', message: 'Rather small', advisory: true }
  ];
  const definition = { id: 'Part', attributes: { size: { type: 'integer' } }, checks };
  const form = await draftForm(workspace, { definition });
  const hints = async (size) => {
    const { violations, advice } = await formHints(workspace, form, form.layouts[0], { size });
    return [violations.length, advice.length];
  };
  expect([(await hints('0'))[0], await hints('5'), await hints('10')]).toEqual([1, [0, 1], [0, 0]]);
  expect(workspace.types.has('Part')).toBe(false);
});
