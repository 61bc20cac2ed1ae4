import { bytesOf } from '$lib/core/base64';
import type { Row } from '$lib/core/values/value';
import type { Output } from '$lib/cells/cell';
import { fromPlainRows, type PlainRows } from '$lib/cells/plain-rows';
import type { Checkpoint, RunCounts } from '$lib/runtime/run/record';
import { scan, type RecordValue, type Storage } from '../backends/storage';
import { KEYS } from '../format';
import { Checkpoints, mapOutputs } from '../repositories/checkpoints';

/** Format 1 kept up to 200 rows in the checkpoint, and more as a list with records of its own. Bytes were in base64. */
type OldOutput = (Omit<PlainRows, 'rows'> & { rows: Row[] | { held: string } }) | { bytes: string; more?: string[] };

interface OldCheckpoint extends Checkpoint {
  tally?: RunCounts;
}

/** Replaces checkpoints of format 1, until it has read `most` characters. It gives no writes once none is left. */
export async function upgradeCheckpoints(storage: Storage, most: number): Promise<Map<string, RecordValue | null>> {
  const writes = new Map<string, RecordValue | null>();
  let size = 0;
  for await (const [key, text] of scan(storage, KEYS.checkpoint(''), { limit: 10 })) {
    const run = key.slice(KEYS.checkpoint('').length);
    const lists = await storage.range(`held/${run}/`);
    try {
      const old = JSON.parse(text) as OldCheckpoint;
      if ('records' in old) continue;
      const checkpoints = new Checkpoints(storage, run);
      checkpoints.set(converted(old, lists));
      for (const [key, value] of checkpoints.takeWrites())
        writes.set(key, value instanceof Uint8Array ? value : JSON.stringify(value));
    } catch {
      // This run cannot be resumed, and the workspace opens.
      for (const [damaged, value] of [[key, text], ...lists]) writes.set(`damaged/${damaged}`, value);
      writes.set(key, null);
    }
    for (const [key] of lists) writes.set(key, null);
    size += lists.reduce((sum, [, list]) => sum + list.length, text.length);
    if (size >= most) break;
  }
  return writes;
}

function converted({ tally, frames, ...rest }: OldCheckpoint, records: readonly [string, string][]): Checkpoint {
  const listed = (name: string): Row[] => {
    const parts = records.filter(([key]) => key.split('/').at(-2) === name);
    if (parts.length === 0) throw new TypeError('A list of rows is missing');
    return parts.flatMap(([, text]) => JSON.parse(text) as Row[]);
  };
  const convert = (output: OldOutput): Output => {
    if ('bytes' in output) return { ...output, bytes: bytesOf(output.bytes), more: output.more?.map(bytesOf) };
    return fromPlainRows({ ...output, rows: 'held' in output.rows ? listed(output.rows.held) : output.rows });
  };
  return { ...rest, counts: tally, frames: mapOutputs(frames, convert) };
}
