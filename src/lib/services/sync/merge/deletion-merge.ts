import type { RowId } from '$lib/core/types/table';
import { BY_SYNC, type CommitGroup } from '$lib/store/commits/commit-group';
import { WITHDRAWN, withExistence } from '$lib/store/commits/existence';
import { EXISTENCE, existenceOf, identityOf, stampOf, type StoredRow } from '$lib/store/pages/row-meta';
import { hasSeen, NEVER, together } from '$lib/store/commits/stamp';
import { fateOf, outlives, withdrawalsOf, type DeletionOutcome } from './deletion';
import type { Terms } from '../compiler/join';
import { rowsNamed, traceOf } from './matching';
import type { MergeReport } from './merge-report';
import type { WireRow } from '../protocol/wire';

/**
 * The deletions of one batch. Each first meets its rows, and only then are any buried: whether a row is still referred
 * to depends on which others go with it.
 */
export class DeletionMerge {
  /** The live rows that the deletions take. */
  readonly toDelete = new Set<RowId>();

  constructor(
    readonly group: CommitGroup,
    readonly terms: Terms,
    readonly report: MergeReport,
    readonly via: string | undefined,
    /** Whether the rule lets this deletion reach this stored row. */
    readonly reaches: (wire: WireRow, id: RowId) => boolean
  ) {}

  /**
   * Gives the rows to bury, and notes the deletion on those that stay. A deletion of a row that is not here is stored as
   * `blank`, to be passed on and to meet that row if it comes late.
   */
  meet(wire: WireRow, blank: StoredRow): RowId[] {
    const named = rowsNamed(this.group.table(this.terms.type.id), wire.globalIds);
    if (named.length === 0) {
      const fieldStamps = { [EXISTENCE]: existenceOf(wire) };
      this.#put(undefined, { ...blank, meta: { ...blank.meta, stamp: NEVER, fieldStamps, via: this.via } });
    }
    const buried: RowId[] = [];
    for (const id of named.filter((each) => this.reaches(wire, each))) {
      const stored = this.#stored(id);
      const fate =
        stored.meta.deleted || this.toDelete.has(id) ? 'taken' : fateOf(traceOf(stored), wire, this.terms.force);
      if (fate !== 'taken') this.#spare(id, wire, fate);
      else buried.push(id);
      if (fate === 'taken' && !stored.meta.deleted) this.toDelete.add(id);
    }
    return buried;
  }

  /** Gives whether the row was live. The edits that the deletion's author had not seen go to the conflict log. */
  bury(id: RowId, wire: WireRow): boolean {
    const stored = this.#stored(id);
    const [{ values, meta }, trace] = [stored, traceOf(stored)];
    const seen = meta.deleted ? together(existenceOf(meta), existenceOf(wire)) : withdrawalsOf(trace, wire);
    const overruled = !meta.deleted && !outlives(seen, trace);
    const existence = overruled ? together(seen, existenceOf(meta), this.terms.now()) : seen;
    const globalIds = [...new Set([...trace.globalIds, ...wire.globalIds])];
    if (meta.deleted && existence === existenceOf(meta) && globalIds.length === trace.globalIds.length) return false;
    const asSent = existence === existenceOf(wire) && globalIds.length === wire.globalIds.length;
    const row = {
      values,
      meta: {
        ...meta,
        ...identityOf(globalIds),
        deleted: true,
        fieldStamps: withExistence(meta, existence),
        writer: meta.deleted ? meta.writer : BY_SYNC,
        via: asSent ? this.via : null
      }
    };
    this.#put(id, row);
    if (meta.deleted) return false;
    this.terms.type.attributes.forEach(({ name }, at) => {
      if (!hasSeen(seen, stampOf(meta, name, values[at]))) this.report.logLoss(row, at, values[at]);
    });
    this.report.addExample('deleted', values, values);
    return true;
  }

  /** The row remembers the deletion, and goes once all its suppliers have withdrawn it. */
  #spare(id: RowId, wire: WireRow, fate: Exclude<DeletionOutcome, 'taken'>): void {
    const stored = this.#stored(id);
    const { values, meta } = stored;
    const withdrawn = withdrawalsOf(traceOf(stored), wire);
    const fieldStamps: Record<string, string> = { ...meta.fieldStamps, [WITHDRAWN]: withdrawn };
    if (fate === 'defended') fieldStamps[EXISTENCE] = together(existenceOf(meta), this.terms.now());
    else if (withdrawn === (meta.fieldStamps?.[WITHDRAWN] ?? NEVER)) return;
    this.#put(id, { values, meta: { ...meta, fieldStamps, via: null } });
  }

  #stored(id: RowId): StoredRow {
    return this.group.table(this.terms.type.id).stored(id);
  }

  #put(id: RowId | undefined, row: StoredRow): void {
    this.group.merge(this.terms.type.id, id, row);
  }
}
