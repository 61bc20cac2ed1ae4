import { expect, test } from 'vitest';
import { RowWords } from '$lib/ui/sync/row-words';

const TYPE = {
  keys: [['code', 'quote']],
  attributes: [
    { name: 'code', label: 'Code', type: 'text' },
    { name: 'quote', label: 'Quote', type: 'reference', key: ['text', 'date'] },
    { name: 'rate', label: { en: 'Rate', ru: 'Курс' }, type: 'decimal' }
  ]
};

test('sync words fields, values and keys as the grid does, and leaves text and unknown tables alone', () => {
  const row = new RowWords(TYPE, 'ru', 'UTC');
  expect([row.field('rate'), row.value('rate', '1.5'), row.value('code', '1.5')]).toEqual(['Курс', '1,5', '1.5']);
  expect(row.key('1.5 / USD / 2025-01-31')).toBe('1.5 / USD / 31.01.2025');
  expect(row.key('a / b / 2025-01-30 / 2025-01-31')).toBe('a / b / 2025-01-30 / 2025-01-31');
  expect(new RowWords(undefined, 'ru', 'UTC').value('rate', '1.5')).toBe('1.5');
});
