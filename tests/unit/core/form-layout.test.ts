import { expect, test } from 'vitest';
import { readDocument } from '$lib/core/documents/document';
import { formLayout } from '$lib/core/types/form-layout';
import { failureOf } from '../../support/harness';

const form = (item) => readDocument(`id: main\nitems:\n  - box: row\n    items:\n      - ${item}\n`, formLayout);

test('boxes hold fields and widgets', () => {
  expect(form('{ attribute: a }').items).toEqual([{ box: 'row', items: [{ attribute: 'a' }] }]);
  expect(form('{ table: { table: Currency } }').items[0].items).toEqual([{ table: { table: 'Currency' } }]);
});

test.each([
  ['{ attribute: a, colour: red }', /^Line 5: colour: /],
  ['{ chart: { table: T, mark: pie } }', /^Line 5: mark: .*line, bar/],
  ['{ box: grid, items: [] }', /^Line 5: box: .*row, column, group/]
])('the item %s is refused with its line', async (item, words) =>
  expect(await failureOf(() => form(item))).toMatch(words)
);
