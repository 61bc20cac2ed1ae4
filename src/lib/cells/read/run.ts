import { compileCondition } from '$lib/formula/formula';
import { message } from '$lib/messages/message';
import { inField, within } from '$lib/core/error';
import { attributeIndex } from '$lib/core/types/object-type';
import { describeKey, type RowId } from '$lib/core/types/table';
import { columnIndex, type Column, type Row } from '$lib/core/values/value';
import { forEach } from '$lib/core/event-loop';
import { Batch } from '$lib/table/batch';
import type { CellScope, PreparedCell } from '../cell';
import { knownValue, markedParameters } from '../known';
import { sortBy } from '$lib/table/sort';
import { take } from '$lib/table/take';
import { pick, withUniqueNames } from '../transform/steps/step';
import type { ReadCell } from './spec';

export function prepare({ table, where, fields }: ReadCell, scope: CellScope): PreparedCell {
  const { tables } = scope;
  const type = tables.types.table(table);
  const own = type.attributes.map(({ name, type, to }): Column => ({ name, type, to }));
  const all = [...own, { name: 'id', type: 'reference', to: table } as const];
  // A reference is shown as its key, so there must be one.
  if (fields.includes('id')) tables.types.mainKey(table);
  const named = fields.map((name) => (name === 'id' ? own.length : attributeIndex(type, name)));
  const taken = named.length > 0 ? named : [...own.keys()];
  const columns = withUniqueNames(pick(all, taken));
  const condition =
    where === undefined ? undefined : inField('where', () => compileCondition(where, { ...scope, fields: own }));
  const order = type.order.map((name) => ({ column: columnIndex(all, name) }));
  const nameOf = (id: RowId, row: Row): string =>
    type.keys.length > 0 ? describeKey(tables, type, type.keys[0], row) : `#${id}`;

  return {
    columns,
    uses: [{ tables: new Set([table]) }, condition ?? {}],
    async run(context) {
      await tables.open([table]);
      // All rows are taken at one moment, so that a commit during the filtering cannot show half of itself.
      const reader = tables.table(table);
      const stored = reader.ids().map((id): Row => [...reader.row(id)!, id]);
      const kept: Row[] = [];
      const parameters = markedParameters(context);
      await forEach(stored, context, (row) => {
        const holds = within(
          (cause) => message('at.field', { field: nameOf(row[own.length] as RowId, row), cause }),
          () => !condition || knownValue(condition, row, parameters) === true
        );
        if (holds) kept.push(row);
      });
      const batch = Batch.fromRows(all, kept);
      const rows = await take(batch.select(taken), await sortBy(batch, order, tables, context), context);
      return {
        type: 'output',
        output: { rows },
        summary: message('log.rows', { count: rows.length })
      };
    }
  };
}
