import { expect, test } from 'vitest';
import * as z from 'zod';
import { CELL_KINDS } from '$lib/cells';
import { formulaSource } from '$lib/core/documents/schema';
import { dependenciesOf, dependenciesOfType, formulasOfCell } from '$lib/notebook/dependencies';
import { draftOf } from '$lib/notebook/draft';

const of = (yaml) => dependenciesOf(draftOf(`format: 1\nid: n\n${yaml}`));

test('a notebook depends on what its keys and formulas name', () => {
  const found = of(`
start: Period
variables: [{ use: shared }, { id: own, type: text, default: 'formula("f1")' }]
cells:
  - { id: a, kind: read, table: A, where: 'exists("B", code)' }
  - { id: b, kind: transform, steps: [{ kind: lookup, table: C, match: { x: 'dict( /* why */ "D", 1)' } }] }
  - { id: c, kind: table, text: { en: '{{loaded E}}', ru: '' } }
  - { id: d, kind: notify, text: 'Now {{formula("f2")}}' }
  - { id: e, kind: script, use: tidy }
  - { id: f, kind: call, notebook: other }
  - { id: g, kind: wait, table: F }`);
  expect({ ...found, types: found.types.toSorted() }).toEqual({
    types: ['A', 'B', 'C', 'D', 'E', 'F', 'Period'],
    formulas: ['f1', 'f2'],
    variables: ['shared'],
    scripts: ['tidy'],
    notebooks: ['other']
  });
});

test('words that only look like a use are none', () => {
  const found = of(`
cells:
  - { id: Item, kind: note, text: 'Call dict("Item", 1) or formula("f")' }
  - { id: b, kind: transform, steps: [{ kind: formula, field: Item, value: '"formula(''f'')" // dict("Item")' }] }`);
  expect(Object.values(found).flat()).toEqual([]);
});

test('an unfinished notebook depends on what it has so far', () => {
  const found = of(`
variables: 3
cells:
  - { id: a, kind: transform, steps: [null, { kind: nothing }, { kind: filter, where: 'exists("A", "x' }] }
  - { id: b, kind: set, changes: x }
  - { id: c, kind: save, table: [1] }`);
  expect(Object.values(found).flat()).toEqual(['A']);
});

test('a type depends on its parent, its references, its formulas and its forms', () => {
  const found = dependenciesOfType({
    id: 'T',
    parent: 'A',
    attributes: { x: { type: 'reference', to: 'B', default: 'dict("D", 1)' } },
    checks: [{ formula: 'formula("f")', message: 'dict("No")' }],
    forms: [{ id: 'main', items: [{ box: 'row', items: [{ chart: { table: 'C' } }] }] }]
  });
  expect([found.types, found.formulas]).toEqual([['A', 'B', 'C', 'D'], ['f']]);
});

/** A draft for each place where the schema has a formula, with only that formula and the kinds on the way to it. */
function draftsWithFormula(schema) {
  if (schema === formulaSource) return ['FORMULA'];
  const { shape, element, valueType, options, innerType, out } = schema.def;
  if (shape) {
    const kind = shape.kind instanceof z.ZodLiteral && { kind: shape.kind.value };
    return Object.entries(shape).flatMap(([key, inner]) =>
      draftsWithFormula(inner).map((value) => ({ ...kind, [key]: value }))
    );
  }
  if (element) return draftsWithFormula(element).map((value) => [value]);
  if (valueType) return draftsWithFormula(valueType).map((value) => ({ any: value }));
  return (options ?? [innerType ?? out ?? []].flat()).flatMap(draftsWithFormula);
}

test('every formula that a schema allows is known to its kind, so renames and exports follow it', () => {
  const drafts = Object.values(CELL_KINDS).flatMap(({ schema }) => draftsWithFormula(schema));
  expect(drafts.length).toBeGreaterThan(25);
  expect(drafts.filter((draft) => !formulasOfCell(draft).includes('FORMULA'))).toEqual([]);
});
