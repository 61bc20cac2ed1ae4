import type { LoadedContent } from '$lib/io/formats/content';
import type { Output } from '$lib/cells/cell';
import type { RowGaps } from '$lib/table/gaps';
import { fromPlainRows, toPlainRows, unknownPlaces, type PlainRows } from '$lib/cells/plain-rows';
import type { Checkpoint, CollectedRows, Frame } from '$lib/runtime/run/record';
import { base64, bytesOf } from '$lib/core/base64';
import { Batch, BatchBuilder } from '$lib/table/batch';
import type { CommitGroup } from '../commits/commit-group';
import { KEYS, ordered } from '../format';
import type { Workspace } from '../workspace';

/** A checkpoint is rewritten by every commit, so longer lists of rows have records of their own, written once. */
const INLINE_ROWS = 200;

/** Ends the name of the list that holds the places of some rows' unknown values. */
const UNKNOWNS = '-unknown';

export const heldPrefix = (run: string): string => `held/${run}/`;

/** A list of rows, or of the places of their unknown values. */
type List = readonly unknown[];
type StoredList = List | { held: string };

/** JSON has no bytes, so a reply is stored in base64. */
type StoredOutput =
  | (Pick<PlainRows, 'columns'> & { rows: StoredList; gaps?: RowGaps & { emptied?: StoredList } })
  | { bytes: string; more?: string[]; encoding?: string };

/** The records that hold some rows. A loop's rows may grow, and none are ever changed in any other way. */
interface Held {
  name: string;
  count: number;
  hasUnknowns?: boolean;
  keys: Set<string>;
}

/** Writes and reads the checkpoint of one run. */
export class Checkpoints {
  readonly #held = new Map<Batch | BatchBuilder, Held>();
  /** The records that were read. The next checkpoint replaces them. */
  #read: string[] = [];
  #made = 0;

  constructor(
    readonly workspace: Workspace,
    readonly run: string
  ) {}

  /** Null deletes it. */
  put(group: CommitGroup, checkpoint: Checkpoint | null): void {
    const wanted = new Set<Batch | BatchBuilder>();
    for (const key of this.#read.splice(0)) group.put(key, null);
    const store = (output: Output | CollectedRows): unknown => {
      if (!('rows' in output)) {
        const { bytes, more } = output as LoadedContent;
        return { toJSON: (): StoredOutput => ({ ...output, bytes: base64(bytes), more: more?.map(base64) }) };
      }
      const { rows, gaps } = output;
      if (rows.length <= INLINE_ROWS) {
        const batch = rows.slice(0);
        return { toJSON: (): StoredOutput => toPlainRows({ rows: batch, gaps }) };
      }
      wanted.add(rows);
      const { name, hasUnknowns } = this.#hold(group, rows);
      const emptied = { held: name + UNKNOWNS };
      return { columns: rows.columns, rows: { held: name }, gaps: hasUnknowns ? { ...gaps, emptied } : gaps };
    };
    const frames = checkpoint?.frames.map((frame) => mapOutputs(frame, store));
    group.put(KEYS.checkpoint(this.run), checkpoint && { ...checkpoint, frames });
    for (const [rows, { keys }] of this.#held) {
      if (wanted.has(rows)) continue;
      for (const key of keys) group.put(key, null);
      this.#held.delete(rows);
    }
  }

  async read(): Promise<Checkpoint | undefined> {
    const stored = await this.workspace.read<Checkpoint>(KEYS.checkpoint(this.run));
    if (!stored) return undefined;
    const lists = new Map<string, unknown[]>();
    for (const [key, text] of await this.workspace.storage.range(heldPrefix(this.run))) {
      const name = key.split('/').at(-2)!;
      const rows = lists.get(name) ?? [];
      for (const row of JSON.parse(text) as List) rows.push(row);
      lists.set(name, rows);
      this.#read.push(key);
    }
    const list = (stored: StoredList): List => ('held' in stored ? lists.get(stored.held)! : stored);
    const restore = (given: unknown): Output => {
      const output = given as StoredOutput;
      if ('bytes' in output) return { ...output, bytes: bytesOf(output.bytes), more: output.more?.map(bytesOf) };
      const { columns, rows, gaps } = output;
      const emptied = gaps?.emptied && list(gaps.emptied);
      return fromPlainRows({ columns, rows: list(rows), gaps: { ...gaps, emptied } } as PlainRows);
    };
    const frames = stored.frames.map((frame) => mapOutputs(frame, restore) as Frame);
    for (const collected of frames.flatMap(({ loop }) => loop?.collected ?? [])) {
      const batch = collected.rows.slice(0);
      collected.rows = new BatchBuilder(batch.columns, batch.length);
      collected.rows.appendBatch(batch);
    }
    return { ...stored, frames };
  }

  #hold(group: CommitGroup, rows: Batch | BatchBuilder): Held {
    const { revision } = group.head;
    const held = this.#held.get(rows) ?? { name: `${revision}-${this.#made++}`, count: 0, keys: new Set<string>() };
    this.#held.set(rows, held);
    if (held.count === rows.length) return held;
    const append = (name: string, list: List): void =>
      group.append(`${heldPrefix(this.run)}${name}/${ordered(revision)}`, list).forEach((key) => held.keys.add(key));
    const added = rows.slice(held.count);
    append(held.name, added.toRows());
    if (added.hasUnknowns) {
      append(held.name + UNKNOWNS, unknownPlaces(added, held.count));
      held.hasUnknowns = true;
    }
    held.count = rows.length;
    return held;
  }
}

/** A run's checkpoint with the columns of its outputs and none of their rows or bytes. */
export async function checkpointOutline(workspace: Workspace, run: string): Promise<Checkpoint | undefined> {
  const stored = await workspace.read<Checkpoint>(KEYS.checkpoint(run));
  const outline = (given: unknown): Output => {
    const output = given as StoredOutput;
    return 'bytes' in output ? { bytes: new Uint8Array() } : { rows: Batch.fromRows(output.columns, []) };
  };
  return stored && { ...stored, frames: stored.frames.map((frame) => mapOutputs(frame, outline) as Frame) };
}

function mapOutputs({ outputs, loop, ...frame }: Frame, map: (output: Output | CollectedRows) => unknown): unknown {
  return {
    ...frame,
    outputs: Object.fromEntries(Object.entries(outputs).map(([cell, output]) => [cell, map(output)])),
    loop: loop && { ...loop, turns: map(loop.turns), collected: loop.collected && map(loop.collected) }
  };
}
