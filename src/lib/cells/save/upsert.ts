import { excerpt, message, type Message, type Wording } from '$lib/messages/message';
import { HashedRows, keyHash } from '$lib/core/values/key-hash';
import { rowsInUse } from '$lib/core/types/references';
import {
  describeKey,
  shownValues,
  type RowId,
  type SaveCounts,
  type TableChanges,
  type TableReader
} from '$lib/core/types/table';
import { agree, isMiss, isUnknown, plain, whyUnknown, type MarkedRow } from '$lib/core/values/unknown';
import type { Row, Value } from '$lib/core/values/value';
import { clashes } from '$lib/validation/clashes';
import type { SAVE_MODES } from '../option-lists';
import type { RowRules, Violation } from '$lib/validation/row-rules';

export type SaveMode = (typeof SAVE_MODES)[number];

export interface Upsert {
  rules: RowRules;
  mode: SaveMode;
  /** One of the type's keys. */
  key: readonly string[];
  /** The attributes that each incoming row gives values for, in its order. The others keep theirs. */
  attributes: readonly string[];
  /** For a delete whose input cannot be trusted: the rows that it names are skipped. */
  keepStored?: boolean;
  /** Lets a row be written without a value that was not found. */
  skipUnknown?: boolean;
  /** Set where bad rows are set aside, each with a reason of its own. Otherwise the first speaks for them all. */
  setsAside?: boolean;
}

export type RowOutcome = 'new' | 'changed' | 'unchanged' | 'duplicate' | 'skipped' | 'rejected' | 'deleted';

/** What becomes of one incoming row: the stored row `id` that has its key, and the whole row unless it is that one. */
export interface Verdict {
  outcome: RowOutcome;
  id?: RowId;
  row?: Row;
}

const DUPLICATE: Verdict = { outcome: 'duplicate' };
const REJECTED: Verdict = { outcome: 'rejected' };

/** Told of each bad row by its index. It throws to fail the save. */
export type Reject = (index: number, reason: Message) => void;

/** Incoming rows held against the table. It changes nothing: `changes` is what a save would write. */
export class UpsertComparison {
  /** One for each incoming row. */
  readonly verdicts: Verdict[] = [];
  /** The stored rows that a replace deletes. */
  readonly swept: RowId[];
  readonly #table: TableReader;
  /** For each attribute of the type, where an incoming row has its value, or -1. */
  readonly #sources: number[];
  /** Each reference, with the rows that it was found to name rightly. */
  readonly #references: { name: string; to: string; at: number; alive: Set<Value> }[];

  /** By incoming position, why its values were not found. */
  readonly #misses: Message[] = [];

  /** An undefined row is already rejected. `sweep` gives the stored rows that go unless an incoming one names them. */
  constructor(
    readonly upsert: Upsert,
    readonly incoming: readonly (MarkedRow | undefined)[],
    readonly onReject: Reject,
    sweep: readonly RowId[] = []
  ) {
    const { type, scope } = upsert.rules;
    this.#table = scope.tables.table(type.id);
    this.#sources = type.attributes.map(({ name }) => upsert.attributes.indexOf(name));
    this.#references = type.attributes.flatMap(({ name, to }, at) =>
      to ? { name, to, at, alive: new Set<Value>([null]) } : []
    );
    this.#judgeAll();
    const named = new Set(sweep.length > 0 ? this.verdicts.map(({ id }) => id) : []);
    this.swept = sweep.filter((id) => !named.has(id));
    this.#rejectClashes();
    // A row that is rejected may be the very one that a stored row stands for.
    if (this.verdicts.some(({ outcome }) => outcome === 'rejected') && this.swept.splice(0).length > 0)
      this.#rejectClashes();
    if (upsert.mode === 'delete') this.#rejectUsed();
  }

  get changes(): TableChanges {
    const having = (wanted: RowOutcome): Verdict[] => this.verdicts.filter(({ outcome }) => outcome === wanted);
    return {
      table: this.upsert.rules.type.id,
      inserts: having('new').map(({ row }) => row!),
      updates: having('changed').map(({ id, row }) => ({ id: id!, row: row! })),
      deletes: [...having('deleted').map(({ id }) => id!), ...this.swept],
      unchanged: having('unchanged').map(({ id }) => id!),
      skipped: having('skipped').flatMap(({ id }) => id ?? [])
    };
  }

  get counts(): SaveCounts {
    const counts: SaveCounts = { new: 0, changed: 0, unchanged: 0, duplicate: 0 };
    for (const { outcome } of this.verdicts) counts[outcome] = (counts[outcome] ?? 0) + 1;
    return this.swept.length > 0 ? { ...counts, deleted: this.swept.length } : counts;
  }

  /** What the type's advisory checks say of the rows to be written, once for each check. */
  get advice(): Message[] {
    const found = new Map<string, { cause: Wording; row: number; count: number }>();
    this.verdicts.forEach(({ outcome, row }, index) => {
      if (outcome !== 'new' && outcome !== 'changed') return;
      for (const { message: cause } of this.upsert.rules.advice(row!)) {
        const entry = found.get(JSON.stringify(cause)) ?? { cause, row: index + 1, count: 0 };
        found.set(JSON.stringify(cause), { ...entry, count: entry.count + 1 });
      }
    });
    return [...found.values()].map((entry) => message('save.advice', entry));
  }

  /** Two different rows for one key are both rejected, since nothing tells which is right. */
  #judgeAll(): void {
    const { key, attributes } = this.upsert;
    const keyPositions = key.map((name) => attributes.indexOf(name));
    const firstWithKey = new HashedRows();
    this.incoming.forEach((values, index) => {
      this.verdicts[index] = values ? DUPLICATE : REJECTED;
      if (!values) return;
      const keyValues = plain(keyPositions.map((position) => values[position]));
      const missing = keyValues.findIndex((value) => value === null || value === '');
      if (missing >= 0)
        return this.#reject(index, message('at.field', { field: key[missing], cause: message('value.required') }));
      const hash = keyHash(keyValues);
      const other = firstWithKey
        .candidates(hash)
        .find((at) => keyPositions.every((part) => this.incoming[at]![part] === values[part]));
      if (other === undefined) {
        firstWithKey.add(hash, index);
        return this.#judge(index, values, keyValues);
      }
      const field = attributes[values.findIndex((value, position) => !agree(value, this.incoming[other]![position]))];
      if (field === undefined) return;
      this.#reject(index, message('save.conflict', { other: other + 1, field }));
      this.#reject(other, message('save.conflict', { other: index + 1, field }));
    });
  }

  #judge(index: number, values: MarkedRow, keyValues: Row): void {
    const { rules, mode, key } = this.upsert;
    const id: RowId | undefined = this.#table.find(key, keyValues)[0];
    const stored = id === undefined ? undefined : this.#table.row(id);
    const verdict = (outcome: RowOutcome, row?: Row): void => void (this.verdicts[index] = { outcome, id, row });
    if (stored ? mode === 'insert' : mode === 'update' || mode === 'delete')
      return verdict('skipped', stored ? undefined : this.#merged(values));
    if (mode === 'delete') return verdict(this.upsert.keepStored ? 'skipped' : 'deleted');
    if (
      stored &&
      this.#sources.every((from, at) => from < 0 || isUnknown(values[from]) || values[from] === stored[at])
    ) {
      const lack = this.#lack(values, stored);
      return lack ? this.#reject(index, lack) : verdict('unchanged');
    }

    const row = this.#merged(values, stored);
    const violation = this.#dangling(row) ?? rules.violations(row)[0];
    const cause = violation ? explain(violation, rules, row) : this.#lack(values);
    if (cause) this.#reject(index, cause);
    else verdict(stored ? 'changed' : 'new', row);
  }

  /**
   * A table cannot mark a value as unknown: read back, it would pass for empty, or an old one for new. So a value that was
   * not found makes a bad row, unless the stored row is `untouched` and has one.
   */
  #lack(values: MarkedRow, untouched?: Row): Message | undefined {
    const { skipUnknown, setsAside, attributes } = this.upsert;
    if (skipUnknown || !values.some(isMiss)) return undefined;
    const from = this.#sources.find((from, at) => isMiss(values[from]) && (untouched?.[at] ?? null) === null);
    if (from === undefined) return undefined;
    const why = (rows: readonly (MarkedRow | undefined)[]): Message =>
      whyUnknown(rows.map((row) => row?.[from]).filter(isMiss));
    const cause = setsAside ? why([values]) : (this.#misses[from] ??= why(this.incoming));
    return message('unknown.notStored', { field: attributes[from], cause });
  }

  /** An unknown value leaves the stored one as it is. */
  #merged(values: MarkedRow, stored?: Row): Row {
    return this.#sources.map((from, at) => {
      const value = from < 0 ? undefined : values[from];
      if (value !== undefined && !isUnknown(value)) return value;
      return stored ? stored[at] : from < 0 ? this.upsert.rules.defaultOf(at) : null;
    });
  }

  /** The row that a reference names may have been deleted since it was looked up. */
  #dangling(row: Row): Violation | undefined {
    for (const { name, to, at, alive } of this.#references) {
      if (alive.has(row[at])) continue;
      if (!this.upsert.rules.scope.tables.table(to).row(row[at] as RowId))
        return { fields: [name], message: message('save.targetGone', { table: to }) };
      alive.add(row[at]);
    }
    return undefined;
  }

  /** A rejected update leaves its stored keys taken, which can clash in turn. */
  #rejectClashes(): void {
    const { rules, key } = this.upsert;
    const otherKeys = rules.type.keys.filter((each) => !sameKey(each, key));
    while (otherKeys.length > 0) {
      const written = this.verdicts.flatMap(({ outcome, id, row }, index) =>
        outcome === 'new' || outcome === 'changed' ? { index, id, row: row! } : []
      );
      const found = [...clashes(rules, otherKeys, written, this.swept)];
      if (found.length === 0) return;
      for (const { index, violation } of found) this.#reject(index, violation.message);
    }
  }

  #rejectUsed(): void {
    const used = rowsInUse(this.upsert.rules.scope.tables, this.changes);
    this.verdicts.forEach(({ id }, index) => used.has(id!) && this.#reject(index, used.get(id!)!));
  }

  #reject(index: number, cause: Wording): void {
    if (this.verdicts[index].outcome === 'rejected') return;
    const { rules, key } = this.upsert;
    const shown = excerpt(describeKey(rules.scope.tables, rules.type, key, this.#merged(this.incoming[index]!)));
    const row = index + 1;
    this.verdicts[index] = REJECTED;
    this.onReject(
      index,
      shown ? message('save.badRow', { row, key: shown, cause }) : message('at.row', { row, cause })
    );
  }
}

export function sameKey(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((name) => b.includes(name));
}

function explain({ fields, message: cause }: Violation, rules: RowRules, row: Row): Wording {
  if (fields.length === 0) return cause;
  const values = shownValues(rules.scope.tables, rules.type.attributes, rules.valuesOf(row));
  const field = fields
    .map((name) => (values[name] === null ? name : `${name} = ${excerpt(String(values[name]))}`))
    .join(', ');
  return message('at.field', { field, cause });
}
