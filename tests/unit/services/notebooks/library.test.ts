import { expect, test } from 'vitest';
import { KEYS } from '$lib/store/format';
import { saveLibraryItem } from '$lib/services/formulas/library';
import { saveType } from '$lib/services/types/types';
import { readKept, VARIABLES } from '$lib/store/repositories/variables';
import { Writer } from '$lib/store/commits/writer';
import { failureOf, newWorkspace } from '../../../support/harness';

const POSITIVE = { id: 'POSITIVE', formula: 'attr("amount") > 0' };

async function withCheck() {
  const workspace = await newWorkspace();
  await saveLibraryItem(workspace, 'formula', POSITIVE);
  const checks = [{ formula: 'formula("POSITIVE")', message: 'No.' }];
  const definition = { id: 'Bill', name: 'Bills', attributes: { amount: { type: 'decimal' } }, checks };
  await saveType(workspace, { definition, timeZone: 'UTC' });
  return workspace;
}

test.each([
  [{ ...POSITIVE, formula: 'attr("amount") + 1' }, /would break: type “Bills”\. Bill.checks: .*“boolean”/],
  [{ ...POSITIVE, formula: 'formula("POSITIVE")' }, /in a circle/],
  [{ ...POSITIVE, formula: 'amount >' }, /cannot be read/],
  [{ ...POSITIVE, base: 'Currency' }, /no parameter “amount”/],
  [{ ...POSITIVE, id: 'OTHER' }, /POSITIVE is in use by: type “Bills”/],
  [undefined, /POSITIVE is in use by: type “Bills”/]
])('putting %j in place of a check’s formula is refused', async (item, words) => {
  const workspace = await withCheck();
  expect(await failureOf(() => saveLibraryItem(workspace, 'formula', item, POSITIVE))).toMatch(words);
  expect(workspace.library.formulas).toEqual([POSITIVE]);
});

test('an edit is stored once, and a second from the same old version is refused', async () => {
  const workspace = await withCheck();
  const edited = { ...POSITIVE, formula: 'amount >= 0' };
  await saveLibraryItem(workspace, 'formula', edited, POSITIVE);
  expect(workspace.library.formulas).toEqual([edited]);
  expect(await failureOf(() => saveLibraryItem(workspace, 'formula', POSITIVE, POSITIVE))).toContain(
    'changed elsewhere'
  );
  expect(await failureOf(() => saveLibraryItem(workspace, 'formula', POSITIVE))).toContain('already has POSITIVE');
});

test('a formula with no base type may name anything, whatever its type', async () => {
  const workspace = await newWorkspace();
  await saveLibraryItem(workspace, 'formula', { id: 'A', formula: 'upper(first + last) + attrOf(currency, "name")' });
  expect(workspace.library.formulas).toHaveLength(1);
});

test.each([
  ['variable', { id: 'X', type: 'date' }, 'variables: [{ use: X }]\ncells: []'],
  ['script', { id: 'X', code: '' }, 'cells: [{ id: a, kind: script, use: X }]']
])('a %s is deleted only once no notebook uses it', async (kind, item, source) => {
  const workspace = await newWorkspace();
  const store = (value) => new Writer(workspace, 'test').once((group) => group.put(KEYS.notebook('n'), value));
  await saveLibraryItem(workspace, kind, item);
  await store({ id: 'n', source: `format: 1\nid: n\n${source}` });
  expect(await failureOf(() => saveLibraryItem(workspace, kind, undefined, item))).toContain('notebook “n”');
  await store(null);
  await saveLibraryItem(workspace, kind, undefined, item);
  expect(workspace.library[`${kind}s`]).toEqual([]);
});

test('a deleted variable’s kept value is not left for a later one', async () => {
  const [workspace, item] = [await newWorkspace(), { id: 'X', type: 'text', keep: true }];
  await saveLibraryItem(workspace, 'variable', item);
  await new Writer(workspace, 'test').once((group) => VARIABLES.put(group, 'X', { type: 'text', value: 'old' }));
  await saveLibraryItem(workspace, 'variable', { ...item, folder: 'Marks' }, item);
  expect(await readKept(workspace, ['X'])).toHaveProperty('X');
  await saveLibraryItem(workspace, 'variable', undefined, { ...item, folder: 'Marks' });
  expect(await readKept(workspace, ['X'])).toEqual({});
});
