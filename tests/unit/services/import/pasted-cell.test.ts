import fc from 'fast-check';
import { expect, test } from 'vitest';
import { documentValue, yamlDocument } from '$lib/core/documents/document';
import { assign, yamlText } from '$lib/core/documents/yaml-edit';
import { inspectData, pastedCell } from '$lib/services/import/pasted-cell';
import { withOwnRename } from '$lib/services/notebooks/renaming';
import { english, openEditor } from '../../../support/editor-session';
import { newWorkspace, runNotebook } from '../../../support/harness';
import { notebook } from '../../../support/notebooks';

const range = (...lines) => ({ plain: lines.map((line) => `${line.replaceAll('|', '\t')}\r\n`).join('') });
const cellOf = (keys) => ({ id: 'data', kind: 'data', ...keys });
const run = (keys) => runNotebook(notebook([cellOf(keys)]));

test.each([
  [
    'English',
    ['Item|Price|Share|Due|Paid|Code', 'tea|$1,234.50|12%|12/31/2024|TRUE|007', 'ink|($2.00)|5%|1/2/2025|FALSE|']
  ],
  [
    'Russian',
    ['Товар|Цена|Доля|Срок|Да|Код', 'tea|1\u00a0234,50 ₽|12%|31.12.2024|ИСТИНА|007', 'ink|-2,00 ₽|5%|02.01.2025|ЛОЖЬ|']
  ]
])('a range from %s Excel becomes typed rows', async (_, lines) => {
  expect((await run(pastedCell(range(...lines)))).rows('data')).toEqual([
    ['tea', '1234.5', '0.12', '2024-12-31', true, '007'],
    ['ink', '-2', '0.05', '2025-01-02', false, null]
  ]);
});

test.each([[['a|b', 'c|d']], [['Item|2024', 'tea|5']], [['tea|n/a', 'ink|5']]])(
  'it asks whether %j has headings',
  (lines) => {
    expect(pastedCell(range(...lines))).toHaveProperty('choice.key', 'header');
    expect(pastedCell(range(...lines), 0)).toHaveProperty('rows.length', 2);
    expect(pastedCell(range(...lines), 1)).toHaveProperty('rows.length', 1);
  }
);

test.each([
  ['1,250', 'decimalMark', ['1250', '1.25']],
  ['1.250', 'decimalMark', ['1.25', '1250']],
  ['01/02/2024', 'pattern', ['2024-02-01', '2024-01-02']]
])('%s fails the cell until the form has its answer', async (text, key, readings) => {
  const editor = await openEditor(notebook([cellOf(pastedCell(range('Value', text)))]));
  const previewed = await editor.cell('data');
  expect(english(previewed.error)).toContain(text);
  const [{ choice, unreadable }] = inspectData(previewed);
  expect([unreadable, choice.key, choice.options.map(({ preview }) => preview)]).toEqual([[0], key, readings]);
  const columns = [{ ...previewed.draft['columns'][0], [key]: choice.options[1].value }];
  expect((await run({ columns, rows: [[text]] })).rows('data')).toEqual([[readings[1]]]);
});

test('a range past the limit is refused, and so is a row of the wrong length', async () => {
  expect(() => pastedCell(range('n', ...Array(1001).fill('1')))).toThrow('data.tooLarge');
  expect(pastedCell(range('n', ...Array(1000).fill('1')))).toHaveProperty('rows.length', 1000);
  await expect(run({ columns: [{ name: 'a' }], rows: [['1', '5']] })).rejects.toThrow('data.rowWidth');
});

test('any text survives being written into the notebook', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a ,\n\t"\':#[]-~', 'null', 'true'), maxLength: 30 });
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 3 }), text, (rows, typed) => {
      const document = yamlDocument('format: 1\n');
      assign(document, ['rows'], rows);
      const stored = yamlDocument(yamlText(document));
      assign(stored, ['rows', 0, 1], typed);
      expect(documentValue(yamlDocument(yamlText(stored)))).toHaveProperty('rows', rows.with(0, [rows[0][0], typed]));
    }),
    { seed: 17, numRuns: 150 }
  );
});

test('a renamed column is followed into the cells below', async () => {
  const steps = [{ kind: 'filter', where: 'price > 1' }];
  const cells = [cellOf(pastedCell(range('price', '5'))), { id: 'dear', kind: 'transform', steps }];
  const own = { cell: 'data', from: 'price', to: 'cost' };
  expect(await withOwnRename(await newWorkspace(), notebook(cells), own)).toContain('cost > 1');
});
