import fc from 'fast-check';
import { expect, test } from 'vitest';
import { draftOf } from '$lib/notebook/draft';
import { Graph } from '$lib/notebook/graph';
import { parseNotebook } from '$lib/notebook/notebook';
import { EXAMPLES } from '$lib/examples';
import { yamlDocument } from '$lib/core/documents/document';
import { assign, yamlText } from '$lib/core/documents/yaml-edit';
import { insertion, shift } from '$lib/ui/diagram/moves';
import { arrangement } from '$lib/ui/diagram/ordering';
import { connectEdit, transitionsOf, type Edit } from '$lib/ui/diagram/transitions';
import { orderCells } from '$lib/ui/cells/session/cell-edits';

const sourceOf = (...cells: string[]): string =>
  `cells:\n${cells.map((cell) => `  - { id: ${cell.includes('kind') ? cell : `${cell}, kind: set`} }\n`).join('')}`;
const transitionsIn = (source: string) => transitionsOf(draftOf(source), () => undefined);
const ways = (source: string): string[] =>
  transitionsIn(source)
    .map(({ from, way, to }) => `${from} ${way} ${to}`)
    .sort();

/** Each cell in the list's order, with the `next` that it names. */
const listed = (source: string): string =>
  draftOf(source)
    .cells.map(({ id, next }) => (next ? `${id}>${next}` : id))
    .join(' ');

function edited(source: string, edits: Edit[]): string {
  const yaml = yamlDocument(source);
  for (const { path, value } of edits) assign(yaml, path, value);
  return yamlText(yaml);
}

function arranged(source: string): string {
  const { order, edits } = arrangement(draftOf(source), transitionsIn(source));
  const yaml = yamlDocument(edited(source, edits));
  orderCells(yaml, draftOf(source), order);
  return yamlText(yaml);
}

const shifted = (source: string, id: string, by: -1 | 1): string =>
  arranged(edited(source, shift(draftOf(source), transitionsIn(source), id, by)));

const LINE = sourceOf('a', 'about, kind: note', 'b', 'c', 'd');
const LOOP = sourceOf('a', 'loop, kind: each, body: b, next: d', 'b', 'c, next: loop', 'd', 'e');

test('the list of cells follows the transitions that are drawn, and a note stays above its cell', () => {
  const drawn = ['ac', 'cb', 'bd'].reduce(
    (source, [from, to]) => arranged(edited(source, [connectEdit(draftOf(source), from, 'next', to)!])),
    LINE
  );
  expect(listed(drawn)).toBe('a c about b d');
});

test.each([
  [LINE, 'a', 1, 'about b a c d'],
  [LINE, 'c', -1, 'a c about b d'],
  [LINE, 'd', -1, 'a about b d c'],
  [LINE, 'a', -1, 'a about b c d'],
  [LINE, 'd', 1, 'a about b c d'],
  [LOOP, 'c', -1, 'a loop>d c b>loop d e'],
  [LOOP, 'c', 1, 'a loop>c b>loop c d e'],
  [LOOP, 'b', -1, 'a b loop>d c>loop d e'],
  [LOOP, 'd', -1, 'a d loop>e b c>loop e'],
  [LOOP, 'loop', -1, 'loop>a b c>loop a d e'],
  [LOOP, 'loop', 1, 'a d loop>e b c>loop e']
] as const)('a stage runs a place earlier or later (%#)', (source, id, by, order) => {
  expect(listed(shifted(source, id, by))).toBe(order);
});

test.each([...EXAMPLES])('%s is in order as it is shipped', (_, source) => {
  const graph = new Graph(parseNotebook(source));
  const draft = draftOf(source);
  const { order } = arrangement(
    draft,
    transitionsOf(draft, (id) => graph.next(id))
  );
  expect(order).toEqual(draft.cells.map(({ id }) => id));
});

test('a stage that is put after a loop stays out of a turn that ended at the loop’s exit', () => {
  const source = sourceOf('a', 'loop, kind: each, body: b, next: c', 'b', 'c');
  const transitions = transitionsIn(source);
  const exit = transitions.find(({ from, way }) => from === 'loop' && way === 'next')!;
  expect(listed(arranged(edited(source, insertion(draftOf(source), transitions, 'a', exit))))).toBe(
    'loop>a b>loop a c'
  );
});

/** The transitions once a stage is dropped on the one written as `FROM WAY`. */
function dropped(source: string, id: string, onto: string): string {
  const transitions = transitionsIn(source);
  const target = transitions.find(({ from, way }) => `${from} ${way}` === onto)!;
  const moved = arranged(edited(source, insertion(draftOf(source), transitions, id, target)));
  return ways(moved).join(', ').replaceAll(' next ', '>').replace('(start)', '');
}

const NESTED = sourceOf(
  'outer, kind: each, body: inner, next: c',
  'inner, kind: each, body: a, next: b',
  'a, next: outer, onError: b',
  'b, next: outer',
  'c'
);
const BRANCH = sourceOf('a', 'if, kind: branch, cases: [{ when: x, next: arm }], next: b', 'arm', 'b', 'c');
const GUARD = sourceOf('a, onError: stop', 'b, next: end', 'stop, kind: fail');

test.each([
  [
    'a loop takes its body out of another',
    NESTED,
    'inner',
    'c next',
    '>outer, a error inner, a>inner, b>outer, c>inner, inner body a, inner>end, outer body b, outer>c'
  ],
  [
    'a branch takes its arm, which rejoins at the new place',
    BRANCH,
    'if',
    'b next',
    '>a, a>b, arm>c, b>if, c>end, if case arm, if default c'
  ],
  ['Fail ends the arrow, and handles no failure any more', GUARD, 'stop', 'b next', '>a, a>b, b>stop']
])('dropped on an arrow, %s', (_, source, id, onto, expected) => {
  expect(dropped(source, id, onto)).toBe(expected);
});

test.each([
  [NESTED, 'outer', 'a'],
  [BRANCH, 'if', 'arm']
])('a stage cannot be dropped inside what it takes along (%#)', (source, id, from) => {
  const transitions = transitionsIn(source);
  expect(
    insertion(
      draftOf(source),
      transitions,
      id,
      transitions.find((each) => each.from === from)!
    )
  ).toEqual([]);
});

test('putting the list in order changes no transition, and a second time changes nothing', () => {
  const ids = ['a', 'b', 'c', 'd', 'e'];
  const target = fc.constantFrom(...ids, 'end');
  const cell = fc.record(
    { kind: fc.constantFrom('set', 'set', 'note', 'fail'), next: target, onError: target },
    { requiredKeys: ['kind'] }
  );
  fc.assert(
    fc.property(fc.array(cell, { minLength: 5, maxLength: 5 }), (cells) => {
      const source = JSON.stringify({ cells: cells.map((each, at) => ({ id: ids[at], ...each })) });
      const once = arranged(source);
      expect(ways(once)).toEqual(ways(source));
      expect(listed(arranged(once))).toBe(listed(once));
    }),
    { seed: 1, numRuns: 300 }
  );
});
