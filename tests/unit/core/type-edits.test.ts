import { expect, test } from 'vitest';
import { withRenames } from '$lib/core/types/type-edits';

test('a form’s widgets follow a renamed attribute, unless they show another table', () => {
  const items = (own) => [
    { box: 'row', items: [{ chart: { table: 'Sale', y: own, filters: [{ field: own, oneOf: ['amount'] }] } }] },
    { table: { table: 'Sale', text: `{{${own}}} in all` } },
    { chart: { table: 'Other', y: 'amount' } }
  ];
  const { forms } = withRenames(
    { id: 'Sale', forms: [{ id: 'main', items: items('amount') }] },
    new Map([['amount', 'total']])
  );
  expect(forms[0].items).toEqual(items('total'));
});
