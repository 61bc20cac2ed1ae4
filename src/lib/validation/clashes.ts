import { message } from '$lib/messages/message';
import { attributeIndex } from '$lib/core/types/object-type';
import { describeKey, keyText, type RowId } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';
import type { RowRules, Violation } from './row-rules';

/** A row about to be written: the `index`th incoming one, over the stored row `id` if it has one. */
interface Written {
  index: number;
  id?: RowId;
  row: Row;
}

interface Clash {
  index: number;
  violation: Violation;
}

/** The written rows that would share one of these keys with another row. */
export function* clashes(
  { type, scope }: RowRules,
  keys: readonly string[][],
  written: readonly Written[],
  deleted: readonly RowId[] = []
): Generator<Clash> {
  const table = scope.tables.table(type.id);
  const freed = new Set([...written.map(({ id }) => id), ...deleted]);
  for (const key of keys) {
    const positions = key.map((name) => attributeIndex(type, name));
    const taken = new Set<string>();
    for (const { index, row } of written) {
      const values = positions.map((position) => row[position]);
      if (taken.has(keyText(values)) || table.find(key, values).some((id) => !freed.has(id))) {
        const cause = message('save.keyTaken', { key: describeKey(scope.tables, type, key, row) });
        yield { index, violation: { fields: key, message: cause } };
      }
      taken.add(keyText(values));
    }
  }
}
