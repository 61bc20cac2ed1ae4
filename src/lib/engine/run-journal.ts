import { message, type Code, type Message } from '$lib/messages/message';
import type { SaveCounts, TableChanges } from '$lib/model/table';
import { marksOf } from './marks';
import type { RunLog } from './run-log';
import type { Place } from './run-place';
import type {
  CellTotals,
  Checkpoint,
  Incident,
  KeptValues,
  LogEntry,
  RejectedRows,
  RunRecord,
  Tally
} from './run-record';
import type { RunStore, RunUpdate } from './run-store';

const MAX_WARNINGS = 20;
const EMPTY_REPLY = new Set<Code>([
  'extract.noRows',
  'extract.documentSays',
  'extract.onlyHeadings',
  'extract.nothingHeld'
]);
const NO_TOTALS: CellTotals = { times: 0, ms: 0, rowsIn: 0, rowsOut: 0 };

/** A run's record and log, and the way in which they reach the store. Only the leading strand calls it. */
export class Journal {
  /** Where the leading strand is, or where it failed. */
  at: Place;
  /** The keys of the kept variables that must not move past a skipped turn. */
  readonly marks: ReadonlySet<string>;

  /** The record's parts are replaced and never changed in place, so a shallow copy is a snapshot. */
  constructor(
    public record: RunRecord,
    readonly store: RunStore,
    readonly log: RunLog,
    /** As last committed. */
    public kept: KeptValues,
    readonly root: Place,
    readonly now: () => number
  ) {
    this.at = root;
    this.marks = marksOf(root.plan);
  }

  note(level: LogEntry['level'], cell: string | undefined, entry: Message): void {
    if (this.log.wants(level)) this.log.add({ time: this.now(), level, cell, message: entry });
  }

  warn(incident: Incident, cell: string | undefined, warning: Message): void {
    const { record } = this;
    if (EMPTY_REPLY.has(warning.code)) record.emptyReplies = (record.emptyReplies ?? 0) + 1;
    if (++record.warningCount <= MAX_WARNINGS) record.warnings = [...record.warnings, incident];
    this.note('warning', cell, warning);
  }

  count(cell: string, add: (before: CellTotals) => Partial<CellTotals>): void {
    const before = this.record.cells[cell] ?? NO_TOTALS;
    this.record.cells = { ...this.record.cells, [cell]: { ...before, ...add(before) } };
  }

  /** The kept variables as this place sees them. */
  keptAt(place: Place): KeptValues {
    return Object.assign({}, this.kept, ...place.chain.map(({ unsaved }) => unsaved));
  }

  /** The rows that this place owes will not come in this run. */
  skip(place: Place): void {
    place.owed = undefined;
    if (this.root.skipped) return;
    this.root.skipped = true;
    const held = message('variable.held', { names: [...this.marks].map((key) => key.split('/').at(-1)).join(', ') });
    this.warn(place.incident(held), undefined, held);
  }

  /** Forgets what was set since the last save: it was meant for rows that may now never be saved. */
  dropUnsaved({ chain }: Place): void {
    this.#remove(chain, (key, depth) => !this.marks.has(key) || (!this.root.skipped && depth >= turnDepth(chain)));
  }

  /** Adds a checkpoint to the next commit. */
  checkpoint(place: Place): Promise<void> {
    return this.#write(place, () => ({}));
  }

  /** A checkpoint with the rows that `step` gives under the write lock, and with the kept variables set before them. */
  save(place: Place, step: () => TableChanges): Promise<void> {
    return this.#write(place, (chain) => {
      const changes = step();
      for (const each of chain) each.hasSaved = true;
      return { changes, kept: this.#takeKept(chain) };
    });
  }

  /** A checkpoint after `step` has ended a turn. The variables of a turn that saved nothing wait for a later save. */
  endTurn(place: Place, turn: Place, step: () => void): Promise<void> {
    return this.#write(place, () => {
      const kept = turn.hasSaved ? this.#takeKept(turn.chain) : undefined;
      step();
      return { kept };
    });
  }

  /** The last update. A run that did not succeed keeps its checkpoint, and drops what it did since. */
  ending(run: RunRecord): RunUpdate {
    const { chain } = this.at;
    if (run.status !== 'succeeded') {
      // What a handler has set on its way to a fail cell, such as a count of failures, is kept.
      return this.#update({ run, kept: chain.some(({ failing }) => failing) ? this.#takeKept(chain) : undefined });
    }
    // A run that stops early has not come to the save that a variable may have been set for.
    const kept = run.stopAfter === undefined ? this.#takeKept(chain) : undefined;
    return this.#update({ run, checkpoint: null, rejected: takeRejected(chain), kept });
  }

  async #write(place: Place, step: (chain: readonly Place[]) => Partial<RunUpdate>): Promise<void> {
    await place.strand.lead();
    await this.store.write(() => {
      const { chain } = place;
      const update = step(chain);
      if (chain.some(({ failing }) => failing)) return this.#update(update);
      return this.#update({ ...update, rejected: takeRejected(chain), checkpoint: this.#snapshot(chain) });
    });
  }

  /** A mark that was set outside a loop speaks for all of its turns, so it waits until they have ended. */
  #takeKept(chain: readonly Place[]): KeptValues | undefined {
    if (!chain.some(({ unsaved }) => unsaved)) return undefined;
    const whole = !chain.some(({ owed, skipped }) => owed || skipped);
    const kept = this.#remove(chain, (key, depth) => !this.marks.has(key) || (whole && depth >= turnDepth(chain)));
    if (Object.keys(kept).length === 0) return undefined;
    this.#remove(chain, (key) => key in kept);
    this.kept = { ...this.kept, ...kept };
    // A replay works with the values of an earlier run, which must not replace later ones.
    return this.record.trigger === 'replay' ? undefined : kept;
  }

  /** Takes the chosen values out of what the places have yet to save. */
  #remove(chain: readonly Place[], chosen: (key: string, depth: number) => boolean): KeptValues {
    const removed: KeptValues = {};
    chain.forEach((place, depth) => {
      const left: KeptValues = {};
      for (const [key, value] of Object.entries(place.unsaved ?? {}))
        (chosen(key, depth) ? removed : left)[key] = value;
      place.unsaved = Object.keys(left).length > 0 ? left : undefined;
    });
    return removed;
  }

  #update(update: Partial<RunUpdate>): RunUpdate {
    return { run: { ...this.record }, log: this.log.take(), ...update };
  }

  #snapshot(chain: readonly Place[]): Checkpoint {
    const frames = chain.map((place) => place.frame());
    // A resumed place can come to a checkpoint before it has entered the frames below it.
    frames.push(...(chain.at(-1)!.underway.inner ?? []));
    chain.slice(0, -1).forEach((place, depth) => (place.underway.inner = frames.slice(depth + 1)));
    return { frames, tally: tallyOf(this.record) };
  }
}

const turnDepth = (chain: readonly Place[]): number => chain.findLastIndex(({ each }) => each !== undefined);

function takeRejected(chain: readonly Place[]): RejectedRows[] {
  return chain.flatMap((place) => place.rejected.splice(0));
}

export function tallyOf({ cellsRun, cells, warnings, warningCount, recovered, emptyReplies }: Tally): Tally {
  return { cellsRun, cells, warnings, warningCount, recovered, emptyReplies };
}

export function addCounts(a: SaveCounts | undefined, b: SaveCounts): SaveCounts {
  const sum = { ...b, ...a };
  if (a) for (const name of Object.keys(b) as (keyof SaveCounts)[]) sum[name] = (a[name] ?? 0) + (b[name] ?? 0);
  return sum;
}
