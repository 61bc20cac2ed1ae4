import fc from 'fast-check';
import { expect, test } from 'vitest';
import { documentValue, yamlDocument } from '$lib/core/documents/document';
import { assign, yamlText } from '$lib/core/documents/yaml-edit';

const SOURCE = `# Top
cells:
  - id: a # Beside
    big: 12345678901234567890.10
    inline: { x: 1 }
`;

function edited(path, value) {
  const document = yamlDocument(SOURCE);
  assign(document, path, value);
  return yamlText(document);
}

test('an edit changes its own line, and keeps comments and long numbers', () => {
  expect(edited(['cells', 0, 'id'], 'b')).toBe(SOURCE.replace('id: a', 'id: b'));
  expect(edited(['cells', 0, 'key'], ['x', 2])).toBe(`${SOURCE}    key: [ x, 2 ]\n`);
  expect(edited(['cells', 0, 'absent', 'deep'], undefined)).toBe(SOURCE);
});

test('whatever is typed reads back as that text, in a block and inline', () => {
  const awkward = fc.constantFrom(...'a1 \n\t#:-!&*"\'{}[],|>~\\?%@`'.split(''), 'true', 'null', '---', '0.10');
  const typed = fc.oneof(fc.string({ unit: awkward, maxLength: 8 }), fc.string({ unit: 'grapheme' }));
  fc.assert(
    fc.property(typed, fc.constantFrom(['cells', 0, 'big'], ['cells', 0, 'inline', 'x']), (text, path) => {
      expect(path.reduce((part, key) => part[key], documentValue(yamlDocument(edited(path, text))))).toBe(text);
    }),
    { seed: 3, numRuns: 1200 }
  );
});
