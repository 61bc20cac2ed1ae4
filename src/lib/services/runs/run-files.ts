import type { GivenFile } from '$lib/cells/cell';
import type { Notebook } from '$lib/notebook/notebook';
import type { RunFile, RunRecord } from '$lib/runtime/run/record';
import { message, type Label, type Message } from '$lib/messages/message';
import { digest, hex } from '$lib/core/digest';
import { eventLoopYielder } from '$lib/core/event-loop';
import { chunksOf, FileBytes, type Bytes } from '$lib/io/formats/bytes';
import { readsFile } from '$lib/cells';

/** A file cell that has another file than a run had, or none. */
export interface OtherFile {
  cell: string;
  name: Label;
  was: RunFile;
  is?: RunFile;
  /** The run holds what it read, and would not read the cell again. */
  read?: boolean;
  /** The run has taken the file and still needs its bytes, which its checkpoint left out. No other file will do. */
  needed?: boolean;
}

const hashes = new WeakMap<Bytes, string>();

/** Those of the files that the notebook's cells would read. */
export async function describeFiles(
  { cells }: Notebook,
  files: ReadonlyMap<string, GivenFile>,
  signal = new AbortController().signal
): Promise<RunFile[]> {
  const described: RunFile[] = [];
  for (const { id, disabled } of cells.filter(readsFile)) {
    const file = disabled ? undefined : files.get(id);
    if (!file) continue;
    const { name, bytes } = file;
    if (!hashes.has(bytes)) hashes.set(bytes, file.hash ?? (await hashOf(bytes, signal)));
    described.push({ cell: id, name, size: bytes.length, hash: hashes.get(bytes)! });
  }
  return described;
}

/** SHA-256, in hex. The platform's own takes only a whole array. */
async function hashOf(bytes: Bytes, signal: AbortSignal): Promise<string> {
  if (!(bytes instanceof FileBytes)) return digest(bytes as Uint8Array<ArrayBuffer>);
  const hash = (await import('@noble/hashes/sha2.js')).sha256.create();
  const yieldToEventLoop = eventLoopYielder();
  for await (const chunk of chunksOf(bytes, { yieldToEventLoop: () => yieldToEventLoop(signal) })) hash.update(chunk);
  return hex(hash.digest());
}

/** Files are told apart by their contents, whatever their names. A run that recorded none differs in none. */
export function otherFiles(run: RunRecord, { cells }: Notebook, given: readonly RunFile[]): OtherFile[] {
  return cells.filter(readsFile).flatMap(({ id: cell, name = cell, disabled }) => {
    const was = disabled ? undefined : run.files?.findLast((file) => file.cell === cell);
    const is = given.find((file) => file.cell === cell);
    return was && was.hash !== is?.hash ? { cell, name, was, is } : [];
  });
}

/** A run's files once it goes on with these. One that it has read stays in the list. */
export function withFiles(
  { files = [], cells }: Pick<RunRecord, 'files' | 'cells'>,
  given: readonly RunFile[]
): RunFile[] | undefined {
  const added = given.filter(({ cell, hash }) => files.findLast((file) => file.cell === cell)?.hash !== hash);
  const kept = files.filter(({ cell }) => cells[cell]?.times || !added.some((file) => file.cell === cell));
  return kept.length + added.length > 0 ? [...kept, ...added] : undefined;
}

/** Enough of the hash to tell two files of one name apart. */
export const fileTitle = ({ name, hash }: RunFile): string => `${name} (${hash.slice(0, 8)})`;

export function describeOtherFile({ name, was, is, read, needed }: OtherFile): Message {
  if (needed) return message('files.needed', { name, was: fileTitle(was) });
  if (!is) return message('files.missing', { name, was: fileTitle(was) });
  return message(read ? 'files.alreadyRead' : 'files.other', { name, was: fileTitle(was), is: fileTitle(is) });
}
