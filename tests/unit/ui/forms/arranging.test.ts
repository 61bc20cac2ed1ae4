import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldsIn } from '$lib/core/types/form-items';
import { itemAt, movedItem, nextGap } from '$lib/ui/forms/arranging';

const [a, b, c] = ['a', 'b', 'c'].map((attribute) => ({ attribute }));
const row = (...items) => ({ box: 'row', items });
const sketch = (items) => items.map((item) => item.attribute ?? `[${sketch(item.items)}]`).join('');
const pathsIn = (items, parent = []) =>
  items.flatMap((item, at) => [[...parent, at], ...pathsIn(item.items ?? [], [...parent, at])]);

function walk(items, path, by) {
  const seen = [];
  for (let gap; (gap = nextGap(items, path, by)); seen.push(sketch(items)))
    ({ items, path } = movedItem(items, path, gap));
  return seen;
}

test('steps take an item through every gap, in either direction', () => {
  expect(walk([a, row(b, row()), c], [0], 1)).toEqual([
    '[ab[]]c',
    '[ba[]]c',
    '[b[a]]c',
    '[b[]a]c',
    '[b[]]ac',
    '[b[]]ca'
  ]);
  expect(walk([row(b), a], [1], -1)).toEqual(['[ba]', '[ab]', 'a[b]']);
});

test('any drop keeps every field once, and tells where the item went', () => {
  const items = [a, row(b, row(c), row()), row({ attribute: 'd' })];
  const paths = pathsIn(items);
  const gaps = [...paths, [3], [1, 3], [1, 1, 1], [1, 2, 0], [2, 1]];
  const law = fc.property(fc.constantFrom(...paths), fc.constantFrom(...gaps), (from, to) => {
    const after = movedItem(items, from, to);
    expect(
      fieldsIn(after.items)
        .map(({ attribute }) => attribute)
        .sort()
    ).toEqual(['a', 'b', 'c', 'd']);
    expect(itemAt(after.items, after.path)).toBe(itemAt(items, from));
  });
  fc.assert(law, { seed: 5, numRuns: 400 });
});
