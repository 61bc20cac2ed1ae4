import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/engine/notebook';
import { say } from '$lib/messages/wording';
import { sentencesOf } from '$lib/ui/cells/sentences';

test('a cell reads as what it does, then where control goes', () => {
  const notebook = parseNotebook(`
format: 1
id: N
cells:
  - id: shape
    kind: transform
    name: Shape
    onError: end
    steps:
      - { kind: lookup, field: c, table: Currency, match: { code: iso } }
      - { kind: rename, fields: { a: b } }
  - { id: again, kind: branch, cases: [{ when: 1 < 2, next: shape }], next: end }`);
  const sentences = notebook.cells.flatMap((cell) => sentencesOf(cell, notebook, () => 'Currencies'));
  expect(sentences.map((sentence) => say(sentence, 'en'))).toEqual([
    'Look up `c` in Currencies where `code = iso`',
    'Rename `a → b`',
    'On an error go to “the end”',
    'Go to “Shape” when `1 < 2`',
    'Otherwise end the run'
  ]);
});
