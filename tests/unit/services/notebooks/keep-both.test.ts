import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { bundleNotebook } from '$lib/services/notebooks/bundle';
import { withOwnIds } from '$lib/services/notebooks/keep-both';
import { differences, storeNotebook } from '$lib/store/repositories/notebooks';
import { newWorkspace, runNotebook, tableRows } from '../../../support/harness';
import { threadSandbox } from '../../../../src/cli/sandbox';
import { notebook } from '../../../support/notebooks';
import { ITEM } from '../../../support/workflows';

const ONE_ROW = { id: 'one', kind: 'each', days: { from: 'today()', to: 'today()' }, body: 'save' };
const saving = (n) => ({ id: 'save', kind: 'save', table: 'Item', map: { code: '"a"', n } });
const formulas = (by) => [
  { id: 'RATE', formula: String(by) },
  { id: 'TWICE', formula: 'formula("RATE") * 2' }
];
const start = (value) => ({ id: 'Start', parent: 'Run', attributes: { BY: { type: 'integer', default: value } } });

/** Each saves twice its argument. */
const FILES = {
  'a formula, called through another': (by) => [
    [ONE_ROW, saving('formula("TWICE")')],
    { library: { formulas: formulas(by) } }
  ],
  'a start type': (by) => [[ONE_ROW, saving('attr("BY") * 2')], { start: 'Start', types: [ITEM, start(String(by))] }],
  'a formula that the start type calls': (by) => [
    [ONE_ROW, saving('attr("BY")')],
    { start: 'Start', types: [ITEM, start('formula("TWICE")')], library: { formulas: formulas(by) } }
  ],
  'a variable, read by a formula and a script': (by) => [
    [
      { id: 'code', kind: 'script', code: 'return [{ n: Number(params.BY) }]', columns: { n: 'integer' } },
      saving('n + attr("BY") + formula("READ") - attr("BY")')
    ],
    {
      variables: [{ use: 'BY' }],
      library: {
        variables: [{ id: 'BY', type: 'integer', default: String(by) }],
        formulas: [{ id: 'READ', formula: 'attr("BY")' }]
      }
    }
  ],
  'a script': (by) => [
    [{ id: 'code', kind: 'script', use: 'MAKE', columns: { n: 'integer' } }, saving('n')],
    { library: { scripts: [{ id: 'MAKE', code: `return [{ n: ${by * 2} }]` }] } }
  ],
  'a formula of a called notebook': (by) => {
    const Inner = notebook([ONE_ROW, saving('formula("TWICE")')], { id: 'Inner', library: { formulas: formulas(by) } });
    return [[{ id: 'go', kind: 'call', notebook: 'Inner' }], { library: { notebooks: { Inner } } }];
  }
};

test.each(Object.entries(FILES))('where %s differs, each notebook computes by its own', async (_, parts) => {
  const file = (id, by) => {
    const [cells, rest] = parts(by) as [unknown[], object];
    return notebook(cells, { id, types: [ITEM], ...rest });
  };
  const workspace = await newWorkspace();
  await storeNotebook(workspace, parseNotebook(file('Mine', 1)), file('Mine', 1), 'add');
  expect(await withOwnIds(workspace, file('Same', 1))).toBe(file('Same', 1));
  const copy = await withOwnIds(workspace, file('Theirs', 5));
  expect(await differences(workspace, parseNotebook(copy))).toEqual([]);
  await storeNotebook(workspace, parseNotebook(copy), copy, 'keep');

  const saved = async (id) => {
    const { error } = await runNotebook(await bundleNotebook(workspace, id), { workspace, sandbox: threadSandbox });
    return error ?? (await tableRows(workspace, 'Item'))[0][1];
  };
  expect([await saved('Theirs'), await saved('Mine')]).toEqual(['10', '2']);
});
