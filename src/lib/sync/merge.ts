import { RowRules } from '$lib/engine/row-rules';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import { attributeIndex, type ObjectType } from '$lib/model/object-type';
import { rowsInUse } from '$lib/model/references';
import type { RowId, Tables } from '$lib/model/table';
import type { Row, Value } from '$lib/model/value';
import { BY_SYNC, type CommitGroup } from '$lib/store/commit-group';
import { existenceOf, stampOf, type StoredRow } from '$lib/store/page';
import { hasSeen, NEVER, replicaOf } from '$lib/store/stamp';
import { readArrival, type Arrival } from './arrival';
import type { Cause } from './causes';
import { Fusion } from './fusion';
import { joinRows, type Target, type Terms } from './join';
import { matchRow, type Match } from './matching';
import { noOutcome, type Conflict, type Example, type HeldRow, type Outcome, type Request } from './protocol';
import { rowTest } from './selection';
import { jointMoves, KeyTaken, namedInBatch, type Key } from './swaps';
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
  /** The stored rows that the batch's rows turned out to be. */
  readonly carried: RowId[] = [];
  readonly causes: Cause[] = [];
  readonly rules: RowRules;
  readonly #tables: Tables & StoredTables;
  readonly #type: ObjectType;
  readonly #terms: Terms;
  readonly #passes: (row: Row) => boolean;
  readonly #keys: Key[];
  readonly #named: ReturnType<typeof namedInBatch>;
  readonly #retry: boolean;
  readonly #now: number;
  /** Edits that wait for another row to give up a key. */
  #clashes: { wire: WireRow; arrival: Arrival; error: KeyTaken }[] = [];
  #inUse = new Map<RowId, Message>();

  constructor(
    readonly group: CommitGroup,
    readonly request: Request<'merge'>,
    /** Whether the stream has delivered this stored row before. */
    readonly wasCarried: (id: RowId) => boolean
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
    this.#named = namedInBatch(tables, type, request);
    this.#retry = request.retried.length > 0;
    this.#now = workspace.now();
  }

  /** Edits go before deletes, and both before new rows, so that a key is free by the time another row wants it. */
  run(): void {
    const table = this.group.table(this.#type.id);
    const [edits, deletes, others]: WireRow[][] = [[], [], []];
    for (const row of this.request.rows) {
      const known = row.globalIds.some((globalId) => table.findGlobal(globalId).length > 0);
      if (!row.outside || this.#concerns(row)) (row.deleted ? deletes : known ? edits : others).push(row);
    }
    // Under force, a deleted row and its successor can both be one stored row. The live one must come last.
    if (!this.request.force) this.#takeEdits(edits.splice(0));
    this.#inUse = rowsInUse(this.#tables, {
      table: this.#type.id,
      inserts: [],
      updates: [],
      deletes: this.#doomed(deletes)
    });
    for (const row of deletes) this.#take(row);
    this.#takeEdits(edits);
    for (const row of others) this.#take(row);
    for (const { wire, error } of this.#clashes) this.#hold(wire, error);
  }

  /** Those that may change the main key go first, since the others refer to rows by it. */
  #takeEdits(edits: readonly WireRow[]): void {
    const rekeyed = ({ fieldStamps }: WireRow): boolean =>
      this.#keys[0]?.names.some((name) => fieldStamps?.[name]) ?? false;
    for (const rows of [edits.filter(rekeyed), edits.filter((row) => !rekeyed(row))]) {
      for (const row of rows) this.#take(row);
      if (this.#clashes.length > 0) this.#exchangeKeys();
    }
  }

  /** Writes together the rows that only wait for each other's keys. */
  #exchangeKeys(): void {
    for (const { wire } of this.#clashes.splice(0)) this.#take(wire);
    const table = this.group.table(this.#type.id);
    const moves = jointMoves(
      table,
      this.#keys,
      this.#clashes.map((clash) => ({ ...clash, ...clash.error.move! }))
    );
    const moving = new Set(moves.map(({ wire }) => wire));
    this.#clashes = this.#clashes.filter(({ wire }) => !moving.has(wire));
    for (const { wire, arrival } of moves) this.#take(wire, arrival);
  }

  /** Whether a deletion from outside the sender's selection is of a row that this rule has carried. */
  #concerns({ globalIds, outside }: WireRow): boolean {
    const table = this.group.table(this.#type.id);
    return globalIds
      .flatMap((each) => table.findGlobal(each))
      .some((id) => outside === 'shared' || this.wasCarried(id));
  }

  /** A deletion outside the selection overrules nothing: the row that took its place may be out of sight too. */
  #forces({ outside }: WireRow): boolean {
    return this.request.force && !outside;
  }

  #read(wire: WireRow): Arrival {
    return readArrival(wire, this.#tables, this.#type, wire.outside ? [] : this.#terms.targets, this.#now, this.#named);
  }

  /** The live rows that these would delete. */
  #doomed(deletes: readonly WireRow[]): RowId[] {
    const table = this.group.table(this.#type.id);
    return deletes.flatMap((wire) => {
      try {
        const ids = idsOf(matchRow(table, this.#read(wire).row)).filter((id) => table.row(id));
        const isLater = (id: RowId): boolean => existenceOf(wire) > existenceOf(table.stored(id).meta);
        return this.#forces(wire) || ids.every(isLater) ? ids : [];
      } catch (error) {
        if (error instanceof LoadbookError) return [];
        throw error;
      }
    });
  }

  /** `checked` is the row as it was read when it passed all checks. */
  #take(wire: WireRow, checked?: Arrival): void {
    const first = this.group.head.sequence + 1;
    let arrival = checked;
    try {
      const kind = this.#write(wire, (arrival ??= this.#read(wire)), Boolean(checked));
      if (kind) this.outcome[kind]++;
    } catch (error) {
      if (!(error instanceof LoadbookError)) throw error;
      if (error instanceof KeyTaken && error.move) this.#clashes.push({ wire, arrival: arrival!, error });
      else this.#hold(wire, error);
    }
    const [last, open] = [this.group.head.sequence, this.causes.at(-1)];
    if (!wire.chain || last < first) return;
    if (open?.[1] === first - 1 && String(open[2]) === String(wire.chain)) open[1] = last;
    else this.causes.push([first, last, wire.chain]);
  }

  #hold(wire: WireRow, error: LoadbookError): void {
    const [waiting, { reason }] = [error instanceof Waiting, error];
    const table = this.group.table(this.#type.id);
    const key = wire.outside
      ? this.#keyOf(table.stored(wire.globalIds.flatMap((each) => table.findGlobal(each))[0]).values)
      : labelOf(this.#type.keys[0], this.request.columns, wire.values);
    const kind = waiting ? 'waiting' : 'setAside';
    this.outcome[kind]++;
    this.held.push({ id: wire.id, key, waiting, reason });
    if (this.#wantsExample(kind)) this.examples.push({ kind, key, changes: [], reason });
  }

  /** A row that neither was nor is in the table has no outcome to count. */
  #write(wire: WireRow, { row: incoming, missing }: Arrival, checked: boolean): keyof Outcome | undefined {
    const table = this.group.table(this.#type.id);
    const match = matchRow(table, incoming);
    const fusion = match?.others && new Fusion(this.group, this.#type.id, match.id, match.others);
    const stored = fusion?.row ?? (match && table.stored(match.id));
    // The other row may yet be renamed or deleted further on in the sender's changes.
    if (match?.twin && !(this.#retry && this.request.distinct)) throw new KeyTaken(this.#keyOf(incoming.values));

    const present = (each: Target): boolean => !wire.outside && !missing.some(({ target }) => target === each);
    const terms =
      missing.length === 0 && !wire.outside
        ? this.#terms
        : { ...this.#terms, targets: this.#terms.targets.filter(present), force: this.#forces(wire) };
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
    const own = idsOf(match);
    const departed =
      kind === 'deleted' && (wire.outside === 'shared' || own.some(this.wasCarried) || this.#passes(stored!.values));
    if (kind !== 'unchanged' && !departed && !this.#passes(row.values)) return 'skipped';
    const use = kind === 'deleted' && own.map((id) => this.#inUse.get(id)).find(Boolean);
    if (use) throw new Waiting(use);
    if (!checked && (kind === 'new' || kind === 'changed')) this.#check(row.values, own, kind === 'changed' && !fusion);
    if (wire.outside && kind === 'deleted') lost.push(...this.#unseen(stored!, wire));

    let id = match?.id;
    if (differs || fusion) {
      row.meta.via = ahead || missing.length > 0 ? null : this.request.via;
      if (edited || was !== is) row.meta.writer = BY_SYNC;
      if (fusion) fusion.write(row);
      else id = this.group.merge(this.#type.id, id, row);
      for (const { at, value } of [...(fusion?.lost ?? []), ...lost]) this.#logLoss(row, at, value);
      if (kind !== 'unchanged' && this.#wantsExample(kind))
        this.#addExample(kind, was ? stored!.values : undefined, row.values);
    }
    if (is && (kind !== 'unchanged' || this.#passes(row.values))) this.carried.push(id!);
    if (awaited.length > 0) throw new Waiting(awaited[0].reason);
    return was || is ? kind : undefined;
  }

  /** The edits made here that a deletion with no values takes with it. */
  #unseen({ values, meta }: StoredRow, wire: WireRow): { at: number; value: Value }[] {
    return this.#terms.targets.flatMap(({ name, at }) => {
      const mine = stampOf(meta, name, values[at]);
      const seen = replicaOf(mine) !== this.#terms.replica || hasSeen(wire.fieldStamps?.[name] ?? wire.stamp, mine);
      return seen ? [] : { at, value: values[at] };
    });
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

  #check(row: Row, own: readonly RowId[], canMove: boolean): void {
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
      if (holders.some((other) => !own.includes(other)))
        throw new KeyTaken(this.#keyOf(row, names), canMove ? { id: own[0], values: row } : undefined);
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
