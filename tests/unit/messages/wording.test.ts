import { expect, test } from 'vitest';
import { excerpt, message } from '$lib/messages/message';
import { languageOf, formatMessage } from '$lib/messages/wording';

test('a word agrees with its count', () => {
  const rows = (language) => [1, 2, 11, 21].map((count) => formatMessage(message('log.rows', { count }), language));
  expect(rows('en')).toEqual(['1 row', '2 rows', '11 rows', '21 rows']);
  expect(rows('ru')).toEqual(['1 строка', '2 строки', '11 строк', '21 строка']);
});

test('messages and labels inside a message are worded in its language', () => {
  const cause = message('at.field', { field: { en: 'Day', ru: 'День' }, cause: message('value.required') });
  expect(formatMessage(cause, 'ru')).toBe('День: Значение обязательно.');
});

test('a value is never read as a placeholder', () => {
  expect(formatMessage(message('at.field', { field: '{cause} $&', cause: 'x' }), 'en')).toBe('{cause} $&: x');
});

test('Russian is chosen for a Russian locale only', () => {
  expect(['ru_RU.UTF-8', 'ru', 'rue', 'de', undefined].map(languageOf)).toEqual(['ru', 'ru', 'en', 'en', 'en']);
});

test('an excerpt is one short line', () => expect(excerpt(' a\n\n b cdef', 5)).toBe('a b c…'));
