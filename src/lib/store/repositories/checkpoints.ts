import type { LoadedContent } from '$lib/io/formats/content';
import type { Output, Rows } from '$lib/cells/cell';
import type { RowGaps } from '$lib/cells/gaps';
import type { Checkpoint, Frame } from '$lib/runtime/run/record';
import { base64, bytesOf } from '$lib/core/base64';
import type { CommitGroup } from '../commits/commit-group';
import { KEYS, ordered } from '../format';
import type { Workspace } from '../workspace';

/** A checkpoint is rewritten by every commit, so longer lists of rows have records of their own, written once. */
const INLINE_ROWS = 200;

export const heldPrefix = (run: string): string => `held/${run}/`;

/** A list of rows, or of the places of their unknown values. */
type List = readonly unknown[];
type StoredList = List | { held: string };

/** JSON has no bytes, so a reply is stored in base64. */
type StoredOutput =
  | (Omit<Rows, 'rows' | 'gaps'> & { rows: StoredList; gaps?: RowGaps & { emptied?: StoredList } })
  | { bytes: string; more?: string[]; encoding?: string };

/** The parts that hold a list of rows. A list may grow, and is never changed in any other way. */
interface Held {
  name: string;
  count: number;
  keys: Set<string>;
}

/** Writes and reads the checkpoint of one run. */
export class Checkpoints {
  readonly #held = new Map<List, Held>();
  #made = 0;

  constructor(
    readonly workspace: Workspace,
    readonly run: string
  ) {}

  /** Null deletes it. */
  put(group: CommitGroup, checkpoint: Checkpoint | null): void {
    const wanted = new Set<List>();
    const storeList = (list: List): StoredList => {
      if (list.length <= INLINE_ROWS) return [...list];
      wanted.add(list);
      return { held: this.#hold(group, list) };
    };
    const store = (output: Output): unknown => {
      if (!('rows' in output)) {
        const { bytes, more } = output as LoadedContent;
        return { toJSON: (): StoredOutput => ({ ...output, bytes: base64(bytes), more: more?.map(base64) }) };
      }
      return mapLists(output, storeList);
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
      this.#held.set(rows, {
        name,
        count: rows.length,
        keys: (this.#held.get(rows)?.keys ?? new Set<string>()).add(key)
      });
    }
    const restore = (given: Output): Output => {
      const output = given as StoredOutput;
      if ('bytes' in output) return { ...output, bytes: bytesOf(output.bytes), more: output.more?.map(bytesOf) };
      return mapLists<StoredList>(output, (list) => ('held' in list ? lists.get(list.held)! : list)) as Rows;
    };
    return { ...stored, frames: stored.frames.map((frame) => mapOutputs(frame, restore) as Frame) };
  }

  #hold(group: CommitGroup, rows: List): string {
    const { revision } = group.head;
    const held = this.#held.get(rows) ?? { name: `${revision}-${this.#made++}`, count: 0, keys: new Set<string>() };
    this.#held.set(rows, held);
    if (held.count < rows.length) {
      const key = `${heldPrefix(this.run)}${held.name}/${ordered(revision)}`;
      group.append(key, rows.slice(held.count));
      held.keys.add(key);
      held.count = rows.length;
    }
    return held.name;
  }
}

function mapLists<From>(output: { rows: From; gaps?: { emptied?: From } }, map: (list: From) => StoredList): unknown {
  const { rows, gaps } = output;
  return { ...output, rows: map(rows), gaps: gaps?.emptied ? { ...gaps, emptied: map(gaps.emptied) } : gaps };
}

function mapOutputs({ outputs, loop, ...frame }: Frame, map: (output: Output) => unknown): unknown {
  return {
    ...frame,
    outputs: Object.fromEntries(Object.entries(outputs).map(([cell, output]) => [cell, map(output)])),
    loop: loop && { ...loop, turns: map(loop.turns), collected: loop.collected && map(loop.collected) }
  };
}
