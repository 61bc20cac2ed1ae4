import type { RowId } from '$lib/model/table';
import type { Values } from '$lib/model/value';
import { KEYS, type Change, type ValueChange } from './format';
import { scan, type Storage } from './storage';

const UNDO = 'undo-';

/** The writer's name of a run's undo. */
export const undoerOf = (run: string): string => UNDO + run;
export const runUndoneBy = (writer: string): string | undefined =>
  writer.startsWith(UNDO) ? writer.slice(UNDO.length) : undefined;

/** Whether a row is there, and its values of the attributes that a run wrote. */
interface RowState {
  live: boolean;
  values: Values;
}

/** A row as it was before a run, with who had written it, and how the run left it. */
export interface Earlier extends RowState {
  writer?: string;
  left: RowState;
}

/** The rows that a run wrote, by table. */
export type Footprint = Map<string, Map<RowId, Earlier>>;

const NOT_THERE: Earlier = { live: false, values: {}, left: { live: true, values: {} } };

const isIdle = ({ live, values, left }: Earlier): boolean =>
  live === left.live && Object.keys(values).every((name) => values[name] === left.values[name]);

/** Sums up runs' change records. Each run's are read once. */
export class Footprints {
  readonly #known = new Map<string, Promise<Footprint>>();

  /** `valuesOf` picks the values of each change: by default, those that an undo would restore. */
  constructor(
    readonly storage: Storage,
    readonly valuesOf = (change: ValueChange): ValueChange => change
  ) {}

  of(run: string): Promise<Footprint> {
    if (!this.#known.has(run)) this.#known.set(run, this.#read(run));
    return this.#known.get(run)!;
  }

  /**
   * Whose write the row shows, looking back no further than `run`. An undo hands it back to the writer before the run, so loads can be undone in turn.
   * So does a run that left the row as it found it, since that run's undo has nothing to write.
   */
  async author(run: string, table: string, id: RowId, writer: string): Promise<string> {
    const passed = new Set<string>();
    for (;;) {
      writer = await this.#beforeUndos(table, id, writer);
      if (writer === run || !writer.startsWith('run-') || passed.has(writer)) return writer;
      const earlier = (await this.of(writer)).get(table)?.get(id);
      if (!earlier?.writer || !isIdle(earlier)) return writer;
      passed.add(writer);
      writer = earlier.writer;
    }
  }

  async #beforeUndos(table: string, id: RowId, writer: string): Promise<string> {
    const run = runUndoneBy(writer);
    const earlier = run && (await this.of(run)).get(table)?.get(id)?.writer;
    return earlier ? this.#beforeUndos(table, id, earlier) : writer;
  }

  async #read(run: string): Promise<Footprint> {
    const footprint: Footprint = new Map();
    for await (const [, text] of scan(this.storage, KEYS.changes(run))) {
      for (const { table, inserted: [first, last] = [1, 0], updated, deleted = [] } of JSON.parse(text) as Change[]) {
        const rows = footprint.get(table) ?? new Map<RowId, Earlier>();
        footprint.set(table, rows);
        const note = async (id: RowId, found: Omit<Earlier, 'left'>, left: RowState): Promise<void> => {
          // If another wrote the row between two of the run's saves, the undo goes back only as far as that write.
          const known = rows.has(id) && (await this.#beforeUndos(table, id, found.writer!)) === run && rows.get(id);
          if (!known) return void rows.set(id, { ...found, left });
          const values = { ...found.values, ...known.values };
          rows.set(id, { ...known, values, left: { ...left, values: { ...known.left.values, ...left.values } } });
        };
        for (const entry of updated) {
          const { id, writer, revived } = entry;
          const { before, after } = this.valuesOf(entry);
          await note(id, { live: !revived, values: before, writer }, { live: true, values: after });
        }
        for (const { id, writer } of deleted)
          await note(id, { live: true, values: {}, writer }, { live: false, values: {} });
        for (let id = first; id <= last; id++) rows.set(id, NOT_THERE);
      }
    }
    return footprint;
  }
}
