import { expect, test } from 'vitest';
import { matchedByName } from '$lib/ui/cells/save/matching';

test('matching by name goes by id or label, keeps what is linked, and leaves a doubt open', () => {
  const attributes = [
    { name: 'start_date', label: 'From' },
    { name: 'rate', label: { en: 'Rate', ru: 'Курс' } },
    { name: 'code', label: 'Code' },
    { name: 'base', label: 'Base' }
  ];
  const fields = ['Start Date', 'курс', 'CODE', 'Code', 'base'].map((name) => ({ name, type: 'text' }));
  expect(matchedByName(attributes, fields, { base: '"RUB"', gone: 'x' })).toEqual({
    start_date: 'Start Date',
    rate: 'курс',
    base: '"RUB"'
  });
});
