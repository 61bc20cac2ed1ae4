import { describe, expect, test } from 'vitest';
import { readForm } from '$lib/validation/form';
import { RowRules } from '$lib/validation/row-rules';
import { formatMessage } from '$lib/messages/wording';
import { KEYS } from '$lib/store/format';
import { designedForms, writtenType } from '$lib/store/repositories/forms';
import { deleteType, saveType } from '$lib/services/types/types';
import { planUndo } from '$lib/services/undo/plan';
import { storeView } from '$lib/store/repositories/views';
import { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import { failureOf, newWorkspace, NOW, runNotebook, tableRows } from '../../../support/harness';
import { storedText } from '../../../support/storages';

const timeZone = 'Europe/Moscow';
const ITEM = { id: 'Item', attributes: { code: { type: 'text' }, size: { type: 'text' } }, keys: [['code']] };
const create = (workspace, definition) => saveType(workspace, { definition, timeZone });

async function write(workspace, changes) {
  await workspace.open([changes.table]);
  await new Writer(workspace, 'test').once((group) => group.apply({ inserts: [], updates: [], ...changes }));
}

async function itemsWith(sizes, type = 'text') {
  const workspace = await newWorkspace();
  await create(workspace, { ...ITEM, attributes: { ...ITEM.attributes, size: { type } } });
  await write(workspace, { table: 'Item', inserts: sizes.map((size, at) => [`c${at}`, size]) });
  return workspace;
}

/** Saves a change, with `accept` consenting to its review. Gives the review in words, if there was one. */
async function edit(workspace, patch, { id = 'Item', renames = {}, accept = false } = {}) {
  const was = await writtenType(workspace, id);
  const change = { definition: { ...was, ...patch }, was, renames: new Map(Object.entries(renames)), timeZone };
  const review = await saveType(workspace, change);
  if (review && accept) await saveType(workspace, change, { accepted: review });
  const words = (list) => list.map((each) => formatMessage(each, 'en'));
  return review && { ...review, blockers: words(review.blockers), cautions: words(review.cautions) };
}
const sized = (size) => ({ attributes: { code: { type: 'text' }, ...(size && { size }) } });
const sizes = async (workspace) => (await tableRows(workspace, 'Item')).map((row) => row[1]);
const storeText = (workspace, id, source) =>
  new Writer(workspace, 'test').once((group) =>
    group.put(KEYS.notebook(id), { id, source: `format: 1\nid: ${id}\n${source}` })
  );

describe('a change of attribute type', () => {
  test.each([
    ['text', ['1.5', '20', '', null], { type: 'decimal' }, ['1.5', '20', null, null]],
    ['text', ['2024-12-31'], { type: 'date' }, ['2024-12-31']],
    ['text', ['USD'], { type: 'reference', to: 'Currency' }, ['USD']],
    ['integer', ['0', '1'], { type: 'decimal' }, ['0', '1']],
    ['date', ['2024-12-31'], { type: 'datetime' }, ['2024-12-30T21:00:00Z']],
    ['decimal', ['0.5'], { type: 'text' }, ['0.5']],
    ['datetime', ['2024-12-30T21:00:00Z'], { type: 'date' }, ['2024-12-31']]
  ])('converts %s %j to %j unasked, as it comes back the same', async (type, values, size, converted) => {
    const workspace = await itemsWith(values, type);
    expect(await edit(workspace, sized(size))).toBeUndefined();
    expect(await sizes(await Workspace.open(workspace.storage, workspace.options))).toEqual(converted);
  });

  test.each([
    ['text', ['1', 'big'], 'integer', 'big'],
    ['text', ['17,918'], 'decimal', '17,918'],
    ['decimal', ['1', '1.5'], 'integer', '1.5']
  ])('is refused from %s %j to %s, even with consent', async (type, values, to, example) => {
    const workspace = await itemsWith(values, type);
    const { blockers } = await edit(workspace, sized({ type: to }), { accept: true });
    expect(blockers).toEqual([
      expect.stringContaining(`1 value of size cannot become “${to}” without loss, such as: ${example}.`)
    ]);
    expect(await sizes(workspace)).toEqual(values);
  });

  test('converts what undo would restore', async () => {
    const workspace = await itemsWith(['1,0', 'big']);
    const updates = [
      { id: 1, row: ['c0', '2,0'] },
      { id: 2, row: ['c1', '3'] }
    ];
    await write(workspace, { table: 'Item', updates });
    await edit(workspace, sized({ type: 'integer' }), { accept: true });
    expect(
      (await workspace.list('changes/test/'))
        .flat()
        .at(-1)
        .updated.map(({ before, after }) => [before, after])
    ).toEqual([
      [{ size: '1' }, { size: '2' }],
      [{ size: 'big' }, { size: '3' }]
    ]);
  });

  test('keeps an undo from bringing back a deleted row without a value that the new type cannot hold', async () => {
    const workspace = await itemsWith(['1', 'big']);
    await new Writer(workspace, 'run').once((group) =>
      group.apply({ table: 'Item', inserts: [], updates: [], deletes: [1, 2] })
    );
    await edit(workspace, sized({ type: 'integer' }));
    const { reversals, spared } = (await planUndo(workspace, ['run'])).get('Item');
    expect([[...reversals], [...spared]]).toMatchObject([
      [[1, { row: ['c0', '1'] }]],
      [[2, { code: 'undo.typeChanged' }]]
    ]);
  });

  test('stops rules that were compiled for the old type', async () => {
    const workspace = await itemsWith(['1']);
    const rules = new RowRules(workspace.types.get('Item'), { tables: workspace, timeZone, now: () => NOW });
    await edit(workspace, { name: 'Items' });
    expect(rules.violations(['x', 'big'])).toEqual([]);
    await edit(workspace, sized({ type: 'integer' }));
    expect(await failureOf(() => rules.violations(['x', 'big']))).toContain('Item was changed');
  });
});

test('a removed attribute’s values go only with consent, and are then nowhere in the workspace', async () => {
  const workspace = await itemsWith(['was-first', 'was-deleted']);
  await write(workspace, { table: 'Item', updates: [{ id: 1, row: ['c0', 'was-second'] }], deletes: [2] });
  expect((await edit(workspace, sized())).cautions).toEqual([expect.stringContaining('deletes 1 stored value')]);
  expect(await sizes(workspace)).toEqual(['was-second']);
  await edit(workspace, sized(), { accept: true });
  expect(await storedText(workspace.storage)).not.toContain('was-');
  await edit(workspace, sized({ type: 'text' }));
  expect(await tableRows(workspace, 'Item')).toEqual([['c0', null]]);
});

test('consent covers only what was shown', async () => {
  const workspace = await itemsWith(['1']);
  const was = await writtenType(workspace, 'Item');
  const change = { definition: { ...was, ...sized() }, was, timeZone };
  const review = await saveType(workspace, change);
  await write(workspace, { table: 'Item', inserts: [['new', '2']] });
  expect(await saveType(workspace, change, { accepted: review })).toBeDefined();
  expect(await sizes(workspace)).toEqual(['1', '2']);
});

test('a change that is cancelled while rows are tried stores nothing', async () => {
  const workspace = await itemsWith(['1,5']);
  const was = await writtenType(workspace, 'Item');
  const change = { definition: { ...was, ...sized({ type: 'decimal' }) }, was, timeZone };
  await expect(saveType(workspace, change, { watch: () => Promise.reject('stop') })).rejects.toBe('stop');
  expect([await writtenType(workspace, 'Item'), await sizes(workspace)]).toEqual([was, ['1,5']]);
});

test('a new key is refused over repeats or gaps', async () => {
  const { blockers } = await edit(await itemsWith(['S', 'S', null]), { keys: [['code'], ['size']] });
  expect(blockers).toEqual([
    expect.stringContaining('1 row repeats the key size of another, such as: S.'),
    expect.stringContaining('is empty in 1 row, such as: c2.')
  ]);
});

test('a newly required attribute fills its gaps with its default', async () => {
  const workspace = await itemsWith(['S', null]);
  const { cautions } = await edit(workspace, sized({ type: 'text', required: true, default: '"M"' }), { accept: true });
  expect(cautions).toEqual(['Item: size is empty in 1 row, which will get its default: "M".']);
  expect(await sizes(workspace)).toEqual(['S', 'M']);
});

test('stored rows that fail a new check are counted, and stay', async () => {
  const workspace = await itemsWith(['1', '-1'], 'integer');
  const { cautions } = await edit(
    workspace,
    { checks: [{ formula: 'size > 0', message: 'Too small.' }] },
    { accept: true }
  );
  expect(cautions).toEqual([expect.stringMatching(/1 stored row does not pass a check, such as: c1\..*Too small/)]);
  expect(workspace.types.get('Item').checks).toHaveLength(1);
  expect(await sizes(workspace)).toEqual(['1', '-1']);
});

test('a rename keeps the values, and reaches a child’s rows, checks and forms', async () => {
  const workspace = await itemsWith(['S']);
  const checks = [{ formula: 'size != "size" && attr("size") != ""', message: 'No.' }];
  await create(workspace, { id: 'Box', parent: 'Item', checks, forms: [{ id: 'f', items: [{ attribute: 'size' }] }] });
  await write(workspace, { table: 'Box', inserts: [['b', 'L']] });
  const attributes = { code: { type: 'text' }, size: { type: 'text' }, scale: { type: 'text' } };
  expect(await edit(workspace, { attributes }, { renames: { size: 'scale' } })).toBeUndefined();
  expect(await tableRows(workspace, 'Item')).toEqual([['c0', null, 'S']]);
  expect(await tableRows(workspace, 'Box')).toEqual([['b', null, 'L']]);
  expect(workspace.types.definition('Box')).toMatchObject({
    checks: [{ formula: 'scale != "size" && attr("scale") != ""' }],
    forms: [{ items: [{ attribute: 'scale' }] }]
  });
});

test('a change that breaks a child’s check is refused', async () => {
  const workspace = await itemsWith([]);
  await create(workspace, { id: 'Box', parent: 'Item', checks: [{ formula: 'size != ""', message: 'No.' }] });
  expect(await failureOf(() => edit(workspace, sized()))).toContain('Box.checks: There is no field “size”');
});

test('removing an attribute names the notebooks and views that use it, and no others', async () => {
  const workspace = await itemsWith([]);
  await storeText(workspace, 'writes', 'cells: [{ id: a, kind: save, table: Item, map: { size: s } }]');
  await storeText(workspace, 'other', 'cells: [{ id: a, kind: save, name: size, table: Item, map: { code: c } }]');
  await storeText(workspace, 'elsewhere', 'cells: [{ id: a, kind: save, table: Currency, map: { name: size } }]');
  await storeView(workspace, 'Item', 'v', {
    id: 'v',
    name: 'Small',
    view: { filters: [{ field: 'size', oneOf: ['S'] }] }
  });
  const { used } = await edit(workspace, sized());
  expect(used).toMatchObject([
    {
      attribute: 'size',
      uses: [
        { kind: 'notebook', id: 'writes' },
        { kind: 'view', id: 'v' }
      ]
    }
  ]);
});

test('a schedule uses what its published version does, and a notebook does not use the copies in its file', async () => {
  const workspace = await itemsWith([]);
  await storeText(workspace, 'n', 'types: [{ id: Box, parent: Item, order: [size] }]\ncells: []');
  await new Writer(workspace, 'test').once((group) => {
    group.put('schedule/s', { id: 's', name: 'Nightly', notebook: 'n', when: { cron: '0 3 * * *' }, parameters: {} });
    group.put('version/n/1', {
      source: 'format: 1\nid: n\ncells: [{ id: a, kind: save, table: Item, map: { size: s } }]'
    });
  });
  expect((await edit(workspace, sized())).used[0].uses).toEqual([{ kind: 'schedule', id: 's', name: 'Nightly' }]);
});

test('a table keeps its columns while a run uses it', async () => {
  const workspace = await itemsWith([]);
  let refusal;
  const gate = async () => void (refusal = await failureOf(() => edit(workspace, sized())));
  await runNotebook('format: 1\nid: n\ncells: [{ id: a, kind: read, table: Item }]', { workspace, gate });
  expect(refusal).toContain('“n” is running, and uses Item.');
  expect(await edit(workspace, sized())).toBeUndefined();
});

test('an edit of an outdated definition, a taken id and a new parent are refused', async () => {
  const workspace = await itemsWith([]);
  const was = await writtenType(workspace, 'Item');
  await edit(workspace, { name: 'Items' });
  expect(await failureOf(() => saveType(workspace, { definition: was, was, timeZone }))).toContain('changed elsewhere');
  expect(await failureOf(() => create(workspace, ITEM))).toContain('already a type Item');
  expect(await failureOf(() => edit(workspace, { parent: 'Currency' }))).toContain('fixed once it is saved');
});

test('a reference to a row with a key of several parts is entered as it is shown', async () => {
  const workspace = await newWorkspace();
  await write(workspace, {
    table: 'CurrencyRate',
    inserts: [[3, 1, '2024-12-31', '2024-12-31', '1', '1', '1', '2024-12-31']]
  });
  await create(workspace, { id: 'Deal', attributes: { at: { type: 'reference', to: 'CurrencyRate' } } });
  const rules = new RowRules(workspace.types.get('Deal'), { tables: workspace, timeZone, now: () => NOW });
  expect(await readForm(rules, { at: 'USD / RUB / 2024-12-31' })).toMatchObject({ row: [1], violations: [] });
  expect((await readForm(rules, { at: 'USD / RUB' })).violations).toMatchObject([{ message: { code: 'value.noRow' } }]);
});

test('a system type takes forms, and nothing else', async () => {
  const workspace = await newWorkspace();
  const forms = [{ id: 'short', items: [{ attribute: 'code' }] }];
  await edit(workspace, { forms, attributes: {} }, { id: 'Currency' });
  expect(await designedForms(workspace, 'Currency')).toEqual(forms);
  expect(workspace.types.get('Currency').attributes).toHaveLength(4);
  const wrong = [{ id: 'f', items: [{ attribute: 'code', highlight: '1' }] }];
  expect(await failureOf(() => edit(workspace, { forms: wrong }, { id: 'Currency' }))).toContain(
    'needs the type “text”'
  );
});

describe('deleting a type', () => {
  test('names its users', async () => {
    const workspace = await itemsWith([]);
    await create(workspace, { id: 'Order', attributes: { item: { type: 'reference', to: 'Item' } } });
    await storeText(workspace, 'n', `name: Load\ncells: [{ kind: branch, cases: [{ when: 'exists("Item", "a")' }] }]`);
    expect(await failureOf(() => deleteType(workspace, 'Item'))).toContain('by: type “Order”, notebook “Load”.');
  });

  test('leaves none of its values or views to a later type of that id', async () => {
    const workspace = await itemsWith(['was-first']);
    await write(workspace, { table: 'Item', updates: [{ id: 1, row: ['c0', 'was-second'] }] });
    await storeView(workspace, 'Item', 'v', { id: 'v', name: 'was-view', view: {} });
    await deleteType(workspace, 'Item');
    expect(await storedText(workspace.storage)).not.toContain('was-');
    await create(workspace, ITEM);
    expect(await tableRows(workspace, 'Item')).toEqual([]);
  });
});
