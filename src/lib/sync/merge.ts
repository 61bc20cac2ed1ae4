import { RowRules } from '$lib/engine/row-rules';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import { attributeIndex, type ObjectType } from '$lib/model/object-type';
import { rowsInUse } from '$lib/model/references';
import type { RowId, Tables } from '$lib/model/table';
import type { Row, Value } from '$lib/model/value';
import { BY_SYNC, type CommitGroup } from '$lib/store/commit-group';
import { existenceOf, stampOf, type StoredRow } from '$lib/store/page';
import { NEVER } from '$lib/store/stamp';
import { readArrival, type Arrival } from './arrival';
import { Fusion } from './fusion';
import { joinRows, type Target, type Terms } from './join';
import { matchRow, type Match } from './matching';
import { noOutcome, type Conflict, type Example, type HeldRow, type Outcome, type Request } from './protocol';
import { rowTest } from './selection';
import { labelOf, shown, toWire, type StoredTables, type WireRow } from './wire';

const EXAMPLES = 30;

/** The row can be taken once something else has arrived or gone. */
class Waiting extends LoadbookError {}

/** One batch of incoming rows, written to a commit group. A row that cannot be taken is held, and blocks no other. */
export class Merge {
  readonly outcome = noOutcome();
  readonly held: HeldRow[] = [];
  readonly conflicts: Conflict[] = [];
  readonly examples: Example[] = [];
  readonly rules: RowRules;
  readonly #tables: Tables & StoredTables;
  readonly #type: ObjectType;
  readonly #terms: Terms;
  readonly #passes: (row: Row) => boolean;
  readonly #keys: { names: string[]; positions: number[] }[];
  readonly #retry: boolean;
  readonly #now: number;
  #inUse = new Map<RowId, Message>();

  constructor(
    readonly group: CommitGroup,
    readonly request: Request<'merge'>
  ) {
    const { workspace } = group;
    const { types, library } = workspace;
    const tables = (this.#tables = {
      types,
      library,
      open: (ids) => workspace.open(ids),
      table: (id) => group.table(id)
    });
    const type = (this.#type = types.table(request.table));
    const targets = request.columns.map((column) => ({ ...column, at: attributeIndex(type, column.name) }));
    this.#terms = { type, targets, force: request.force, replica: group.head.replica };
    this.rules = new RowRules(type, { tables, timeZone: request.timeZone, now: () => workspace.now() });
    this.#passes = rowTest(workspace, tables, type, request);
    this.#keys = type.keys.map((names) => ({ names, positions: names.map((name) => attributeIndex(type, name)) }));
    this.#retry = request.retried.length > 0;
    this.#now = workspace.now();
  }

  /** Edits go before deletes, and both before new rows, so that a key is free by the time another row wants it. */
  run(): void {
    const table = this.group.table(this.#type.id);
    const [edits, deletes, others]: WireRow[][] = [[], [], []];
    for (const row of this.request.rows) {
      const known = row.globalIds.some((globalId) => table.findGlobal(globalId).length > 0);
      (row.deleted ? deletes : known ? edits : others).push(row);
    }
    // Under force, a deleted row and its successor can both be one stored row. The live one must come last.
    if (!this.request.force) for (const row of edits.splice(0)) this.#take(row);
    this.#inUse = rowsInUse(this.#tables, {
      table: this.#type.id,
      inserts: [],
      updates: [],
      deletes: this.#doomed(deletes)
    });
    for (const row of [...deletes, ...edits, ...others]) this.#take(row);
  }

  #read(wire: WireRow): Arrival {
    return readArrival(wire, this.#tables, this.#type, this.#terms.targets, this.#now);
  }

  /** The live rows that these would delete. */
  #doomed(deletes: readonly WireRow[]): RowId[] {
    const table = this.group.table(this.#type.id);
    return deletes.flatMap((wire) => {
      try {
        const ids = idsOf(matchRow(table, this.#read(wire).row)).filter((id) => table.row(id));
        return this.request.force || ids.every((id) => existenceOf(wire) > existenceOf(table.stored(id).meta))
          ? ids
          : [];
      } catch (error) {
        if (error instanceof LoadbookError) return [];
        throw error;
      }
    });
  }

  #take(wire: WireRow): void {
    try {
      this.outcome[this.#write(this.#read(wire))]++;
    } catch (error) {
      if (!(error instanceof LoadbookError)) throw error;
      const [waiting, { reason }] = [error instanceof Waiting, error];
      const key = labelOf(this.#type.keys[0], this.request.columns, wire.values);
      const kind = waiting ? 'waiting' : 'setAside';
      this.outcome[kind]++;
      this.held.push({ id: wire.id, key, waiting, reason });
      if (this.#wantsExample(kind)) this.examples.push({ kind, key, changes: [], reason });
    }
  }

  #write({ row: incoming, missing }: Arrival): keyof Outcome {
    const table = this.group.table(this.#type.id);
    const match = matchRow(table, incoming);
    const fusion = match?.others && new Fusion(this.group, this.#type.id, match.id, match.others);
    const stored = fusion?.row ?? (match && table.stored(match.id));
    // The other row may yet be renamed or deleted further on in the sender's changes.
    if (match?.twin && !(this.#retry && this.request.distinct))
      fail('sync.keyTaken', { key: this.#keyOf(incoming.values) });

    const present = (each: Target): boolean => !missing.some(({ target }) => target === each);
    const terms = missing.length === 0 ? this.#terms : { ...this.#terms, targets: this.#terms.targets.filter(present) };
    const { row, differs, ahead, lost } = stored
      ? joinRows(stored, incoming, terms)
      : { row: this.#withDefaults(incoming), differs: true, ahead: false, lost: [] };
    const awaited = row.meta.deleted
      ? []
      : missing.filter(({ target, stamp }) => this.#wouldWin(target, stamp, stored));
    const blocking = awaited.find(({ target }) => !this.#canFollow(target));
    if (blocking) throw new Waiting(blocking.reason);

    const [was, is] = [stored?.meta.deleted === false, !row.meta.deleted];
    const edited = !stored || fusion || stored.values.some((value, at) => value !== row.values[at]);
    const kind = is ? (!was ? 'new' : edited ? 'changed' : 'unchanged') : was ? 'deleted' : 'unchanged';
    if (kind !== 'unchanged' && !this.#passes(row.values)) return 'skipped';
    const own = idsOf(match);
    const use = kind === 'deleted' && own.map((id) => this.#inUse.get(id)).find(Boolean);
    if (use) throw new Waiting(use);
    if (kind === 'new' || kind === 'changed') this.#check(row.values, own);

    if (differs || fusion) {
      row.meta.via = ahead || missing.length > 0 ? null : this.request.via;
      if (edited || was !== is) row.meta.writer = BY_SYNC;
      if (fusion) fusion.write(row);
      else this.group.merge(this.#type.id, match?.id, row);
      for (const { at, value } of [...(fusion?.lost ?? []), ...lost]) this.#logLoss(row, at, value);
      if (kind !== 'unchanged' && this.#wantsExample(kind))
        this.#addExample(kind, was ? stored!.values : undefined, row.values);
    }
    if (awaited.length > 0) throw new Waiting(awaited[0].reason);
    return kind;
  }

  #wouldWin({ name, at, remapped }: Target, stamp: string, stored: StoredRow | undefined): boolean {
    return !stored || this.request.force || remapped || stamp > stampOf(stored.meta, name, stored.values[at]);
  }

  /** Rows that refer to each other would wait for ever. On a second try such a row is written, and its reference follows. */
  #canFollow({ at }: Target): boolean {
    const { to, required } = this.#type.attributes[at];
    return this.#retry && !required && this.#tables.types.withReferenced([to!]).has(this.#type.id);
  }

  /** A default is no one's edit, so it yields to any value from elsewhere. */
  #withDefaults(row: StoredRow): StoredRow {
    const { targets } = this.#terms;
    if (row.meta.deleted || targets.length === row.values.length) return row;
    const values = this.#type.attributes.map(({ name }, at) => {
      if (targets.some((target) => target.at === at)) return row.values[at];
      const value = this.rules.defaultOf(at);
      if (value !== null) (row.meta.fieldStamps ??= {})[name] = NEVER;
      return value;
    });
    return { values, meta: row.meta };
  }

  #check(row: Row, own: readonly RowId[]): void {
    this.#type.attributes.forEach(({ name, to }, at) => {
      if (own.length === 0 || !to || row[at] === null || this.#tables.table(to).row(row[at] as RowId)) return;
      throw new Waiting(message('sync.waitsFor', { field: name, table: to, key: String(this.#shown(at, row[at])) }));
    });
    const [violation] = this.rules.violations(row);
    if (violation) fail('at.field', { field: violation.fields.join(', ') || this.#type.id, cause: violation.message });
    for (const { names, positions } of this.#keys) {
      const holders = this.group.table(this.#type.id).find(
        names,
        positions.map((at) => row[at])
      );
      if (holders.some((other) => !own.includes(other))) fail('sync.keyTaken', { key: this.#keyOf(row, names) });
    }
  }

  #logLoss({ values, meta: { deleted } }: StoredRow, at: number, value: Value): void {
    const { id: table, attributes } = this.#type;
    const [lost, kept] = [this.#shown(at, value), deleted ? null : this.#shown(at, values[at])];
    this.conflicts.push({
      table,
      key: this.#keyOf(values),
      field: attributes[at].name,
      at: this.#now,
      lost,
      kept,
      deleted
    });
  }

  #wantsExample(kind: keyof Outcome): boolean {
    return this.request.dry && this.outcome[kind] < EXAMPLES;
  }

  #addExample(kind: keyof Outcome, before: Row | undefined, after: Row): void {
    const changes = this.#type.attributes.flatMap(({ name: field }, at) =>
      (before?.[at] ?? null) === after[at]
        ? []
        : { field, before: this.#shown(at, before?.[at] ?? null), after: this.#shown(at, after[at]) }
    );
    this.examples.push({ kind, key: this.#keyOf(after), changes });
  }

  #shown(at: number, value: Value): Value {
    return shown(toWire(this.#tables, this.#type.attributes[at].to, value));
  }

  #keyOf(row: Row, key = this.#type.keys[0]): string {
    return labelOf(
      key,
      this.#type.attributes,
      row.map((value, at) => this.#shown(at, value))
    );
  }
}

const idsOf = (match: Match | undefined): RowId[] => (match ? [match.id, ...(match.others ?? [])] : []);
