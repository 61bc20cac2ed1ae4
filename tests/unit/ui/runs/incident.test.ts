import { expect, test } from 'vitest';
import { message } from '$lib/messages/message';
import { entryText, withTitles } from '$lib/ui/runs/incident';

const notebook = { cells: [{ id: 'next_day', name: 'Next day' }] };

test.each([
  ['more', 'next_day', 'Go to “Next day”'],
  ['more', 'end', 'Go to the end'],
  ['call/more', 'next_day', 'Go to next_day']
])('a jump from %s to %s is worded as: %s', (cell, next, text) => {
  expect(entryText(withTitles(notebook, { cell, message: message('log.branch', { next }) }), 'en')).toBe(text);
});

test('stored parameters show their dates as the language does, and a logged body stays as it came', () => {
  expect(entryText(message('log.set', { parameters: 'A = 2025-01-01, B = 2025-01-02' }), 'ru')).toBe(
    'A = 01.01.2025, B = 02.01.2025'
  );
  expect(entryText(message('log.body', { text: '2025-01-01' }), 'ru')).toBe('Тело: 2025-01-01');
});
