import { message } from '$lib/messages/message';
import { attributeIndex } from '$lib/core/types/object-type';
import { describeKey, type RowId, type RowList } from '$lib/core/types/table';
import { HashedRows, keyHash } from '$lib/core/values/key-hash';
import type { RowRules, Violation } from './row-rules';

interface Clash {
  /** A position in `written`. */
  index: number;
  violation: Violation;
}

/** The rows about to be written that would share one of these keys with another row. The `freed` rows give theirs up. */
export function* clashes(
  { type, scope }: RowRules,
  keys: readonly string[][],
  written: RowList,
  freed: Iterable<RowId> = []
): Generator<Clash> {
  const table = scope.tables.table(type.id);
  const free = new Set(freed);
  for (const key of keys) {
    const positions = key.map((name) => attributeIndex(type, name));
    const taken = new HashedRows(written.length);
    for (let index = 0; index < written.length; index++) {
      const row = written.row(index);
      const values = positions.map((position) => row[position]);
      const hash = keyHash(values);
      const repeats = taken
        .candidates(hash)
        .some((other) => positions.every((at) => written.row(other)[at] === row[at]));
      if (!repeats) taken.add(hash, index);
      if (repeats || table.find(key, values).some((id) => !free.has(id))) {
        const cause = message('save.keyTaken', { key: describeKey(scope.tables, type, key, row) });
        yield { index, violation: { fields: key, message: cause } };
      }
    }
  }
}
