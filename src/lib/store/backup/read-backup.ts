import * as z from 'zod';
import { bytesOf } from '$lib/core/base64';
import { fail } from '$lib/core/error';
import type { RecordValue } from '../backends/storage';
import { FORMAT } from '../format';
import type { BackupHeader, RecordPiece } from './backup-file';

/** Nearly what a string can hold in V8: a backup of format 1 has each page in one line. */
const MAX_LINE_LENGTH = 500_000_000;
const MAX_HEADING_LENGTH = 10_000;

const heading = z.object({ loadbook: z.literal('backup'), format: z.int().min(1) });
const details = heading.extend({ name: z.string(), madeAt: z.number() });
const piece = z.object({
  key: z.string(),
  text: z.string().optional(),
  bytes: z.string().optional(),
  more: z.literal(true).optional()
});

export interface OpenBackup {
  heading: BackupHeader;
  /** Fails, at the latest after the last record, if any of the file is damaged or missing. */
  records: AsyncGenerator<[key: string, value: RecordValue]>;
}

export async function readBackup(bytes: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<OpenBackup> {
  const lines = linesOf(bytes);
  try {
    const { value } = await lines.next();
    const { format } = heading.safeParse(value).data ?? fail('backup.notBackup');
    if (format > FORMAT) fail('backup.newer', { format });
    return { heading: details.safeParse(value).data ?? fail('backup.damaged'), records: recordsOf(lines) };
  } catch (error) {
    await lines.return(undefined);
    throw error;
  }
}

async function* recordsOf(lines: AsyncGenerator<unknown>): AsyncGenerator<[string, RecordValue]> {
  let count = 0;
  let closed = false;
  const pieces: RecordPiece[] = [];
  for await (const line of lines) {
    const next = Array.isArray(line) ? undefined : piece.safeParse(line).data;
    if (closed || (pieces.length > 0 && next?.key !== pieces[0].key)) fail('backup.damaged');
    if (next) {
      pieces.push(next);
      if (next.more) continue;
      count++;
      yield [next.key, joined(pieces.splice(0))];
    } else if (Array.isArray(line) && line.length === 2 && typeof line[0] === 'string') {
      count++;
      yield [line[0], JSON.stringify(line[1])];
    } else closed = z.object({ records: z.literal(count) }).safeParse(line).success || fail('backup.damaged');
  }
  if (!closed) fail('backup.damaged');
}

function joined(pieces: readonly RecordPiece[]): RecordValue {
  try {
    if (pieces[0].bytes === undefined) return pieces.map(({ text }) => text ?? fail('backup.damaged')).join('');
    const parts = pieces.map(({ bytes }) => bytesOf(bytes ?? fail('backup.damaged')));
    const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
    parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
    return whole;
  } catch {
    return fail('backup.damaged');
  }
}

/** The values of the lines. gzip's checksum finds a changed byte. */
async function* linesOf(bytes: ReadableStream<Uint8Array<ArrayBuffer>>): AsyncGenerator<unknown> {
  const reader = bytes.pipeThrough(new DecompressionStream('gzip')).getReader();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let begun = false;
  let rest = '';
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = decoder.decode(chunk.value, { stream: true }).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      for (const line of lines) {
        const value: unknown = JSON.parse(line);
        begun = true;
        yield value;
      }
      if (rest.length > (begun ? MAX_LINE_LENGTH : MAX_HEADING_LENGTH)) throw new RangeError('The line is too long');
    }
  } catch {
    fail(begun ? 'backup.damaged' : 'backup.notBackup');
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
