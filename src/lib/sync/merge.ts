import { RowRules } from '$lib/engine/row-rules';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import { attributeIndex, type ObjectType } from '$lib/model/object-type';
import { rowsInUse } from '$lib/model/references';
import type { RowId, Tables } from '$lib/model/table';
import type { Row, Value } from '$lib/model/value';
import { BY_SYNC, type CommitGroup } from '$lib/store/commit-group';
import { WITHDRAWN, withExistence } from '$lib/store/existence';
import { EXISTENCE, existenceOf, globalIdsOf, identityOf, stampOf, type StoredRow } from '$lib/store/page';
import { hasSeen, NEVER, nextStamp, together } from '$lib/store/stamp';
import { readArrival, type Arrival } from './arrival';
import type { Cause } from './causes';
import { fateOf, outlives, withdrawalsOf } from './deletion';
import { Fusion } from './fusion';
import { joinRows, vacated, type Target, type Terms } from './join';
import { matchRow, rowsNamed, traceOf, type Match } from './matching';
import { noOutcome, type Conflict, type Example, type HeldRow, type Outcome, type Request } from './protocol';
import { finderOf, type Finder } from './references';
import { rowTest } from './selection';
import { jointMoves, KeyTaken, type Key } from './swaps';
import { hasValues, labelOf, shown, toWire, type StoredTables, type WireRow } from './wire';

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
  readonly #finders: Finder[];
  readonly #retry: boolean;
  readonly #now: number;
  /** Edits that wait for another row to give up a key. */
  #clashes: { wire: WireRow; arrival: Arrival; error: KeyTaken }[] = [];
  #inUse = new Map<RowId, Message>();
  #sent?: Set<string>;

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
    const { force, back, oneWayFrom } = request;
    const { replica } = group.head;
    const now = (): string => nextStamp(group.head.clock, workspace.now(), replica);
    this.#terms = { type, targets, force, back, oneWayFrom, replica, now };
    this.rules = new RowRules(type, { tables, timeZone: request.timeZone, now: () => workspace.now() });
    this.#passes = rowTest(workspace, tables, type, request);
    this.#keys = type.keys.map((names) => ({ names, positions: names.map((name) => attributeIndex(type, name)) }));
    this.#finders = request.columns.map((column) => finderOf(tables, column, replica, type.id));
    this.#retry = request.retried.length > 0;
    this.#now = workspace.now();
  }

  /** Edits go before deletes, and both before new rows, so that a key is free by the time another row wants it. */
  run(): void {
    const table = this.group.table(this.#type.id);
    const [edits, deletes, others]: WireRow[][] = [[], [], []];
    for (const row of this.request.rows) {
      const known = rowsNamed(table, row.globalIds);
      if (row.outside && !known.some((id) => this.#isCarried(row, id))) continue;
      (row.deleted ? deletes : known.some((id) => table.row(id)) ? edits : others).push(row);
    }
    for (const row of edits) this.#take(row);
    if (this.#clashes.length > 0) this.#exchangeKeys();
    const doomed = deletes.flatMap((wire) => this.#met(wire).filter((id) => this.#isTaken(wire, id)));
    this.#inUse = rowsInUse(this.#tables, { table: this.#type.id, inserts: [], updates: [], deletes: doomed });
    for (const row of deletes) this.#take(row);
    if (this.#clashes.length > 0) this.#exchangeKeys();
    for (const row of others) this.#take(row);
    for (const { wire, error } of this.#clashes) this.#hold(wire, error);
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

  #isCarried({ outside }: WireRow, id: RowId): boolean {
    return outside === 'shared' || this.wasCarried(id);
  }

  /** The stored rows that a deletion is for. Outside either filter, it is only for those that the rule has carried. */
  #met(wire: WireRow): RowId[] {
    const table = this.group.table(this.#type.id);
    const selected = (row: Row | undefined): boolean => !wire.outside && (!row || this.#passes(row));
    return rowsNamed(table, wire.globalIds).filter((id) => this.#isCarried(wire, id) || selected(table.row(id)));
  }

  #isTaken(wire: WireRow, id: RowId): boolean {
    const stored = this.group.table(this.#type.id).stored(id);
    return !stored.meta.deleted && fateOf(traceOf(stored), wire, this.request.force) === 'taken';
  }

  #read(wire: WireRow): Arrival {
    const targets = hasValues(wire) ? this.#terms.targets : [];
    return readArrival(wire, this.#type, targets, this.#now, this.#finders);
  }

  /** `checked` is the row as it was read when it passed all checks. */
  #take(wire: WireRow, checked?: Arrival): void {
    const first = this.group.head.sequence + 1;
    let arrival = checked;
    try {
      arrival ??= this.#read(wire);
      const kind = wire.deleted ? this.#delete(wire, arrival) : this.#write(wire, arrival, Boolean(checked));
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
    const [id] = rowsNamed(table, wire.globalIds);
    const key = hasValues(wire)
      ? labelOf(this.#type.keys[0], this.request.columns, wire.values)
      : id === undefined
        ? '—'
        : this.#keyOf(table.stored(id).values);
    const kind = waiting ? 'waiting' : 'setAside';
    this.outcome[kind]++;
    this.held.push({ id: wire.id, key, waiting, reason });
    if (this.#wantsExample(kind)) this.examples.push({ kind, key, changes: [], reason });
  }

  /** A deletion of a row that is not here is kept, to be passed on and to meet that row if it comes late. */
  #delete(wire: WireRow, { row: { values, meta } }: Arrival): keyof Outcome | undefined {
    const { id: table } = this.#type;
    const [existence, { via }] = [existenceOf(wire), this.request];
    if (rowsNamed(this.group.table(table), wire.globalIds).length === 0) {
      const fieldStamps = { [EXISTENCE]: existence };
      return void this.group.merge(table, undefined, { values, meta: { ...meta, stamp: NEVER, fieldStamps, via } });
    }
    const met = this.#met(wire);
    const taken = met.filter((id) => this.#isTaken(wire, id));
    const use = taken.map((id) => this.#inUse.get(id)).find(Boolean);
    if (use) throw new Waiting(use);
    for (const id of met) {
      if (taken.includes(id) || !this.group.table(table).row(id)) this.#bury(id, wire);
      else this.#spare(id, wire);
    }
    return taken.length > 0 ? 'deleted' : undefined;
  }

  /** The edits that the deletion's author had not seen go to the conflict log. */
  #bury(id: RowId, wire: WireRow): void {
    const stored = this.group.table(this.#type.id).stored(id);
    const [{ values, meta }, trace] = [stored, traceOf(stored)];
    const seen = meta.deleted ? together(existenceOf(meta), existenceOf(wire)) : withdrawalsOf(trace, wire);
    const overruled = !meta.deleted && !outlives(seen, trace);
    const existence = overruled ? together(seen, existenceOf(meta), this.#terms.now()) : seen;
    const globalIds = [...new Set([...trace.globalIds, ...wire.globalIds])];
    if (meta.deleted && existence === existenceOf(meta) && globalIds.length === trace.globalIds.length) return;
    const asSent = existence === existenceOf(wire) && globalIds.length === wire.globalIds.length;
    const row = {
      values,
      meta: {
        ...meta,
        ...identityOf(globalIds),
        deleted: true,
        fieldStamps: withExistence(meta, existence),
        writer: meta.deleted ? meta.writer : BY_SYNC,
        via: asSent ? this.request.via : null
      }
    };
    this.group.merge(this.#type.id, id, row);
    if (meta.deleted) return;
    this.#type.attributes.forEach(({ name }, at) => {
      if (!hasSeen(seen, stampOf(meta, name, values[at]))) this.#logLoss(row, at, values[at]);
    });
    if (this.#wantsExample('deleted')) this.#addExample('deleted', values, values);
  }

  /** The row remembers the deletion, and goes once all its suppliers have withdrawn it. */
  #spare(id: RowId, wire: WireRow): void {
    const stored = this.group.table(this.#type.id).stored(id);
    const [{ values, meta }, trace] = [stored, traceOf(stored)];
    const fieldStamps: Record<string, string> = { ...meta.fieldStamps, [WITHDRAWN]: withdrawalsOf(trace, wire) };
    if (fateOf(trace, wire, this.request.force) === 'defended')
      fieldStamps[EXISTENCE] = together(existenceOf(meta), this.#terms.now());
    else if (fieldStamps[WITHDRAWN] === (meta.fieldStamps?.[WITHDRAWN] ?? NEVER)) return;
    this.group.merge(this.#type.id, id, { values, meta: { ...meta, fieldStamps, via: null } });
  }

  /** A row that neither was nor is in the table has no outcome to count. */
  #write(wire: WireRow, { row: incoming, missing }: Arrival, checked: boolean): keyof Outcome | undefined {
    const table = this.group.table(this.#type.id);
    const match = matchRow(table, incoming, this.request.force);
    const found = match && table.stored(match.id);
    const [was, blank] = [found?.meta.deleted === false, !found || found.meta.stamp === NEVER];
    if (wire.outside && (was || blank || !this.#isCarried(wire, match!.id))) return undefined;
    // The other row may yet be renamed or deleted further on in the sender's changes.
    if (match?.twin && !(this.#retry && this.request.distinct && !this.#isInBatch(found!)))
      throw new KeyTaken(this.#keyOf(incoming.values));
    const fusion = match?.others && new Fusion(this.group, this.#terms, match.id, match.others);
    const stored =
      fusion?.row ?? (match?.twin && this.wasCarried(match.id) ? vacated(found!, incoming, this.#terms) : found);

    const present = (each: Target): boolean => !wire.outside && !missing.some(({ target }) => target === each);
    const terms =
      missing.length === 0 && !wire.outside
        ? this.#terms
        : { ...this.#terms, targets: this.#terms.targets.filter(present), force: this.#terms.force && !wire.outside };
    const joined = stored
      ? joinRows(stored, incoming, terms)
      : { row: incoming, differs: true, ahead: false, seconded: false, lost: [] };
    const is = !joined.row.meta.deleted;
    if (blank && !is) return undefined;
    const row = blank ? this.#withDefaults(joined.row) : joined.row;
    const awaited = is ? missing.filter(({ target, stamp }) => this.#wouldWin(target, stamp, stored)) : [];
    const blocking = awaited.find(({ target }) => !this.#canFollow(target));
    if (blocking) throw new Waiting(blocking.reason);

    const edited = !found || fusion || found.values.some((value, at) => value !== row.values[at]);
    const kind = !is ? 'unchanged' : !was ? 'new' : edited ? 'changed' : 'unchanged';
    // What a deleted row held does not keep out one that is selected.
    const selected = (): boolean => this.#passes(row.values) || (!was && !blank && this.#passes(incoming.values));
    if (kind !== 'unchanged' && !wire.outside && !selected()) {
      // A deletion that reached a row outside the filter is undone as it came: with no values.
      const returned: WireRow = { ...wire, outside: 'unknown', stamp: existenceOf(wire), fieldStamps: null };
      return (!was && this.#write(returned, this.#read(returned), false)) || 'skipped';
    }
    if (!checked && kind !== 'unchanged') this.#check(row.values, idsOf(match), kind === 'changed' && !fusion);

    let id = match?.id;
    if (joined.differs || stored !== found) {
      row.meta.via = joined.ahead || missing.length > 0 || wire.outside ? null : this.request.via;
      if (edited || was !== is || joined.seconded) row.meta.writer = BY_SYNC;
      if (fusion) fusion.write(row);
      else id = this.group.merge(this.#type.id, id, row);
      for (const { at, value } of [...(fusion?.lost ?? []), ...joined.lost]) this.#logLoss(row, at, value);
      if (kind !== 'unchanged' && this.#wantsExample(kind))
        this.#addExample(kind, was ? found!.values : undefined, row.values);
    }
    if (is && (kind !== 'unchanged' || this.#passes(row.values))) this.carried.push(id!);
    if (awaited.length > 0) throw new Waiting(awaited[0].reason);
    return is ? kind : undefined;
  }

  /** Whether the sender has just sent this stored row as a live one. */
  #isInBatch({ meta }: StoredRow): boolean {
    this.#sent ??= new Set(this.request.rows.filter(hasValues).flatMap(({ globalIds }) => globalIds));
    return globalIdsOf(meta).some((each) => this.#sent!.has(each));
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
    if (targets.length === row.values.length) return row;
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
      deleted,
      stream: this.request.stream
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
