import { expect, test } from 'vitest';
import { dictionary } from '$lib/messages/dictionary';

const placeholders = (text) => [...text.matchAll(/\{([^{}]+)\}/g)].map(([, inside]) => inside.split('|'));
const names = (text) => [...new Set(placeholders(text).map(([name]) => name))].sort().join();
const codesWhere = (isWrong) =>
  Object.entries(dictionary).flatMap(([code, [en, ru]]) => (isWrong(en, ru) ? [code] : []));

test('English and Russian use the same values', () => {
  expect(codesWhere((en, ru) => !en || !ru || names(en) !== names(ru))).toEqual([]);
});

test('a word that agrees with a count has two English forms and three Russian ones', () => {
  const lacksForms = (text, count) => placeholders(text).some(([, ...forms]) => ![0, count].includes(forms.length));
  expect(codesWhere((en, ru) => lacksForms(en, 2) || lacksForms(ru, 3))).toEqual([]);
});

test('each code is defined in exactly one dictionary', () => {
  const modules = import.meta.glob(
    ['../../../src/lib/messages/*.ts', '!**/{dictionary,message,phrases,renamed-keys,wording,*.d}.ts'],
    {
      eager: true
    }
  );
  const entries = Object.values(modules).flatMap((module) => Object.values(module).flatMap(Object.entries));
  expect(entries.flatMap(([code, wording]) => (dictionary[code] === wording ? [] : code))).toEqual([]);
});
