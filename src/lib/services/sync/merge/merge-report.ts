import type { ObjectType } from '$lib/core/types/object-type';
import type { Row, Value } from '$lib/core/values/value';
import type { StoredRow } from '$lib/store/pages/row-meta';
import {
  noOutcome,
  type Conflict,
  type ChangeExample,
  type HeldRow,
  type MergeOutcome,
  type Request
} from '../protocol/protocol';
import { labelOf, shown, toWire, type StoredTables } from '../protocol/wire';

const EXAMPLES = 30;

/** What a merge tells of its batch, with references as their keys. Only a dry one gives examples. */
export class MergeReport {
  readonly outcome = noOutcome();
  readonly held: HeldRow[] = [];
  readonly conflicts: Conflict[] = [];
  readonly examples: ChangeExample[] = [];

  constructor(
    readonly tables: StoredTables,
    readonly type: ObjectType,
    readonly request: Pick<Request<'merge'>, 'stream' | 'dry'>,
    readonly now: number
  ) {}

  hold(row: HeldRow): void {
    const kind = row.waiting ? 'waiting' : 'setAside';
    this.outcome[kind]++;
    this.held.push(row);
    if (this.#wantsExample(kind)) this.examples.push({ kind, key: row.key, changes: [], reason: row.reason });
  }

  /** Logs a value that the row, as it now is, has lost. */
  logLoss({ values, meta: { deleted } }: StoredRow, at: number, value: Value): void {
    this.conflicts.push({
      table: this.type.id,
      key: this.keyOf(values),
      field: this.type.attributes[at].name,
      at: this.now,
      lost: this.shown(at, value),
      kept: deleted ? null : this.shown(at, values[at]),
      deleted,
      stream: this.request.stream
    });
  }

  addExample(kind: keyof MergeOutcome, before: Row | undefined, after: Row): void {
    if (!this.#wantsExample(kind)) return;
    const changes = this.type.attributes.flatMap(({ name: field }, at) =>
      (before?.[at] ?? null) === after[at]
        ? []
        : { field, before: this.shown(at, before?.[at] ?? null), after: this.shown(at, after[at]) }
    );
    this.examples.push({ kind, key: this.keyOf(after), changes });
  }

  shown(at: number, value: Value): Value {
    return shown(toWire(this.tables, this.type.attributes[at].to, value));
  }

  keyOf(row: Row, key = this.type.keys[0]): string {
    const values = row.map((value, at) => this.shown(at, value));
    return labelOf(key, this.type.attributes, values);
  }

  #wantsExample(kind: keyof MergeOutcome): boolean {
    return this.request.dry && this.outcome[kind] < EXAMPLES;
  }
}
