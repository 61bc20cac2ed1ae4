import { message } from '$lib/messages/message';
import { StorageError } from '$lib/core/error';
import type { Column } from '$lib/core/values/value';
import { storable, type Content } from '$lib/io/formats/content';
import { Batch, BatchBuilder } from '$lib/table/batch';
import type { RowGaps } from '$lib/table/gaps';
import type { Output } from '$lib/cells/cell';
import type { Checkpoint, CollectedRows, Frame } from '$lib/runtime/run/record';
import { RECORD_SIZE, type Storage } from '../backends/storage';
import { KEYS, ordered } from '../format';
import { decodeBatch, encodeBatch } from '../pages/vector-codec';

/** An output as a checkpoint refers to it. `id` names the records that hold its rows, or the bytes of its pages. */
type StoredOutput = { id: number } & (
  { columns: readonly Column[]; gaps?: RowGaps } | (Omit<Content, 'bytes' | 'more'> & { sizes: number[] })
);

/** In its frames a `StoredOutput` stands for each output. */
export interface StoredCheckpoint extends Checkpoint {
  /** How many records each output has, by its id. */
  records: Record<number, number>;
}

/** What is written so far of one output. Only a loop's collected rows grow, and none change in any other way. */
interface Written {
  id: number;
  records: number;
  rows: number;
}

type Data = Batch | BatchBuilder | Content;

/** Writes and reads the checkpoint of one run. An output is written once, and deleted when no checkpoint has it. */
export class Checkpoints {
  #written = new Map<Data, Written>();
  #lastId = 0;
  /** `collected` is how many rows each loop had then. */
  #pending?: { checkpoint: Checkpoint | null; collected: (number | undefined)[] };

  constructor(
    readonly storage: Storage,
    readonly run: string
  ) {}

  /** Null deletes it. Nothing is encoded yet, so one that is replaced before the commit costs nothing. */
  set(checkpoint: Checkpoint | null): void {
    this.#pending = { checkpoint, collected: checkpoint?.frames.map(({ loop }) => loop?.collected?.rows.length) ?? [] };
  }

  /** The records that store the checkpoint which was set last. They must all go in one commit. Null deletes one. */
  takeWrites(): Map<string, StoredCheckpoint | Uint8Array | null> {
    const writes = new Map<string, StoredCheckpoint | Uint8Array | null>();
    if (!this.#pending) return writes;
    const [{ checkpoint, collected }, before] = [this.#pending, this.#written];
    [this.#pending, this.#written] = [undefined, new Map()];

    const write = (data: Data, rows: number, encode: (from: number) => Uint8Array[]): number => {
      const written = this.#written.get(data) ?? before.get(data) ?? { id: ++this.#lastId, records: 0, rows: 0 };
      this.#written.set(data, written);
      if (written.rows >= rows) return written.id;
      for (const record of encode(written.rows)) writes.set(this.#key(written.id, written.records++), record);
      written.rows = rows;
      return written.id;
    };
    const store = (output: Output | CollectedRows, depth: number): StoredOutput => {
      if ('rows' in output) {
        const { rows, gaps } = output;
        const length = rows instanceof BatchBuilder ? collected[depth]! : rows.length;
        const id = write(rows, length, (from) => encodeBatch(rows.slice(from).slice(0, length - from)));
        return { id, columns: rows.columns, gaps };
      }
      const { bytes, more = [], ...rest } = storable(output);
      const pages = [bytes, ...more];
      return { ...rest, id: write(output, 1, () => pages.flatMap(cut)), sizes: pages.map(({ length }) => length) };
    };

    const frames = mapOutputs(checkpoint?.frames ?? [], store);
    const records = Object.fromEntries([...this.#written.values()].map(({ id, records }) => [id, records]));
    writes.set(KEYS.checkpoint(this.run), checkpoint && { ...checkpoint, frames, records });
    for (const [data, { id, records }] of before)
      if (!this.#written.has(data)) for (const key of this.#keys(id, records)) writes.set(key, null);
    return writes;
  }

  /** For the run that goes on from it, whose checkpoints then refer to the same records. */
  async read(): Promise<Checkpoint | undefined> {
    const stored = await readStored(this.storage, this.run);
    if (!stored) return undefined;
    const { records, ...checkpoint } = stored;
    const bytes = new Map<number, (Uint8Array | undefined)[]>();
    for (const id of Object.keys(records).map(Number)) {
      bytes.set(id, await this.storage.read<Uint8Array>(this.#keys(id, records[id])));
      this.#lastId = Math.max(this.#lastId, id);
    }
    const restored = new Map<number, Data>();
    const restore = ({ id, ...output }: StoredOutput, _: number, isCollected: boolean): Output | CollectedRows => {
      const data = restored.get(id) ?? decode(output as StoredOutput, bytes.get(id)!, isCollected);
      restored.set(id, data);
      this.#written.set(data, { id, records: records[id], rows: 'bytes' in data ? 1 : data.length });
      return 'columns' in output ? ({ rows: data, gaps: output.gaps } as Output) : (data as Content);
    };
    return { ...checkpoint, frames: mapOutputs(checkpoint.frames, restore) };
  }

  #key(id: number, record: number): string {
    return `${KEYS.outputs(this.run)}${id}/${ordered(record)}`;
  }

  #keys(id: number, count: number): string[] {
    return Array.from({ length: count }, (_, record) => this.#key(id, record));
  }
}

/** A run's checkpoint with the columns of its outputs and none of their rows or bytes. */
export async function checkpointOutline(
  { storage }: { storage: Storage },
  run: string
): Promise<Checkpoint | undefined> {
  const stored = await readStored(storage, run);
  const outline = (output: StoredOutput): Output =>
    'columns' in output ? { rows: Batch.fromRows(output.columns, []) } : { ...output, bytes: new Uint8Array() };
  return stored && { ...stored, frames: mapOutputs(stored.frames, outline) };
}

/** Replaces each output in the frames. Their type does not tell whether they hold outputs or their stored forms. */
export function mapOutputs<From>(
  frames: readonly Frame[],
  map: (output: From, depth: number, isCollected: boolean) => unknown
): Frame[] {
  return frames.map(({ outputs, loop, ...frame }, depth) => {
    const mapped = <To>(output: To, isCollected = false): To =>
      map(output as unknown as From, depth, isCollected) as To;
    return {
      ...frame,
      outputs: Object.fromEntries(Object.entries(outputs).map(([cell, output]) => [cell, mapped(output)])),
      loop: loop && { ...loop, turns: mapped(loop.turns), collected: loop.collected && mapped(loop.collected, true) }
    };
  });
}

async function readStored(storage: Storage, run: string): Promise<StoredCheckpoint | undefined> {
  const [text] = await storage.read([KEYS.checkpoint(run)]);
  return text === undefined ? undefined : (JSON.parse(text) as StoredCheckpoint);
}

/** The parts are copies, because IndexedDB would store the whole buffer behind a view. */
function cut(page: Uint8Array): Uint8Array[] {
  const part = (at: number): Uint8Array => new Uint8Array(page.subarray(at * RECORD_SIZE, (at + 1) * RECORD_SIZE));
  return Array.from({ length: Math.ceil(page.length / RECORD_SIZE) }, (_, at) => part(at));
}

function decode(output: StoredOutput, records: (Uint8Array | undefined)[], isCollected: boolean): Data {
  if ('columns' in output) {
    const batch = records.length > 0 ? decodeBatch(records) : Batch.fromRows(output.columns, []);
    if (!isCollected) return batch;
    const builder = new BatchBuilder(output.columns, batch.length);
    builder.appendBatch(batch);
    return builder;
  }
  const { sizes, ...rest } = output;
  const [bytes, ...more] = sizes.map((size) => {
    const page = new Uint8Array(size);
    for (let at = 0; at < size; at += RECORD_SIZE) {
      const record = records.shift();
      if (record?.length !== Math.min(RECORD_SIZE, size - at)) throw new StorageError(message('store.damagedRows'));
      page.set(record, at);
    }
    return page;
  });
  return { ...rest, bytes, ...(more.length > 0 && { more }) };
}
