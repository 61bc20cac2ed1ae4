import * as z from 'zod';
import { compileMapping } from '$lib/formula/formula';
import { excerpt, message } from '$lib/messages/message';
import { converter, rowByKeyIfAny } from '$lib/model/conversion';
import { fail, inField } from '$lib/model/error';
import { attributeIndex, attributeOf } from '$lib/model/object-type';
import { fieldName, formulaSource, identifier } from '$lib/model/schema';
import { shownValue } from '$lib/model/table';
import type { Row, Typed, Value, Values } from '$lib/model/value';
import { fillField, stepKind } from './step';

/** Fills a field from the one stored row that matches, or with null. `take: id` gives a reference to that row. */
export const lookup = stepKind({
  schema: z.strictObject({
    kind: z.literal('lookup'),
    field: fieldName,
    table: identifier,
    match: z.record(identifier, formulaSource),
    take: identifier.default('id')
  }),
  prepare(step, scope) {
    const type = scope.tables.types.table(step.table);
    const attributes = Object.keys(step.match);
    if (attributes.length === 0) fail('at.field', { field: 'match', cause: message('notebook.empty') });
    const formulas = attributes.map((name) => inField(name, () => compileMapping(step.match[name], scope)));
    // A key that names no row matches nothing, where in a save it is an error.
    const converters = attributes.map((name, index) =>
      inField(name, () => converter(formulas[index], attributeOf(type, name), scope, rowByKeyIfAny))
    );
    const taken = step.take === 'id' ? undefined : attributeIndex(type, step.take);
    // A reference is shown as its key, so there must be one.
    if (taken === undefined) scope.tables.types.mainKey(type.id);
    const result: Typed = taken === undefined ? { type: 'reference', to: type.id } : type.attributes[taken];

    const find = (row: Row, parameters: Values): Value => {
      const values = formulas.map((formula, index) => converters[index](formula.evaluate(row, parameters)));
      if (values.includes(null)) return null;
      const table = scope.tables.table(type.id);
      const ids = table.find(attributes, values);
      if (ids.length > 1) {
        const shown = values.map((value, at) => shownValue(scope.tables, attributeOf(type, attributes[at]).to, value));
        fail('lookup.several', { count: ids.length, table: type.id, key: excerpt(shown.join(' / ')) });
      }
      if (ids.length === 0) return null;
      return taken === undefined ? ids[0] : (table.row(ids[0])?.[taken] ?? null);
    };
    return {
      ...fillField(scope.fields, step.field, result, find),
      uses: [...formulas, { tables: new Set([type.id]) }]
    };
  }
});
