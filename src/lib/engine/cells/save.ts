import * as z from 'zod';
import { compileMapping } from '$lib/formula/formula';
import { message, type Message } from '$lib/messages/message';
import { fail, inField, LoadbookError, within } from '$lib/model/error';
import { attributeOf } from '$lib/model/object-type';
import { formulaSource, identifier } from '$lib/model/schema';
import { mapRows } from '../batches';
import { cellKind, readingCellBase } from '../cell';
import { RowRules } from '../row-rules';
import { planUpsert, sameKey } from '../upsert';

/** Adds the rows whose key is new, and updates those that differ. It has no output: the next cell gets the same rows. */
export const save = cellKind({
  schema: z.strictObject({
    ...readingCellBase,
    kind: z.literal('save'),
    table: identifier,
    key: z.array(identifier).min(1).optional(),
    map: z.record(identifier, formulaSource)
  }),
  effect: 'writes',
  takes: 'rows',
  prepare(cell, scope) {
    const type = scope.tables.types.table(cell.table);
    const key = cell.key ?? scope.tables.types.mainKey(type.id).map(({ name }) => name);
    if (!type.keys.some((each) => sameKey(each, key))) {
      fail('save.notKey', { key: bracketed(key), table: type.id, known: type.keys.map(bracketed).join(', ') || '—' });
    }
    const attributes = Object.keys(cell.map);
    const formulas = attributes.map((name) =>
      inField(name, () => compileMapping(cell.map[name], scope, attributeOf(type, name)))
    );
    for (const name of key) if (!attributes.includes(name)) fail('save.keyNotMapped', { name });
    const rules = new RowRules(type, scope);

    return {
      uses: [...formulas, { tables: new Set([type.id, ...rules.tables]) }],
      async run(context) {
        const incoming = await mapRows(context.rows, context, (row) =>
          formulas.map((formula, index) => inField(attributes[index], () => formula.evaluate(row, context.parameters)))
        ).catch((error) => {
          throw error instanceof LoadbookError ? new LoadbookError(rejected(error.reason)) : error;
        });
        return { save: () => within(rejected, () => planUpsert({ rules, key, attributes }, incoming)) };
      }
    };
  }
});

const bracketed = (key: readonly string[]): string => `[${key.join(', ')}]`;
const rejected = (cause: Message): Message => message('save.rejected', { cause });
