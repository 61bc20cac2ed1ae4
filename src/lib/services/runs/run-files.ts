import type { GivenFiles } from '$lib/cells/cell';
import { nameList } from '$lib/cells/file/chosen';
import { hashOf } from '$lib/cells/file/hash';
import type { Notebook } from '$lib/notebook/notebook';
import type { RunFile, RunRecord } from '$lib/runtime/run/record';
import { message, type Label, type Message } from '$lib/messages/message';
import { eventLoopYielder } from '$lib/core/event-loop';
import type { ReadContext } from '$lib/io/formats/bytes';
import { readsFile } from '$lib/cells';

/** A file cell that has other files than a run had, or none. */
export interface OtherFile {
  cell: string;
  name: Label;
  was: RunFile[];
  is?: RunFile[];
  /** The run holds what it read, and would not read the cell again. */
  read?: boolean;
  /** The run has taken the files and still needs their bytes, which its checkpoint left out. No others will do. */
  needed?: boolean;
}

/** For reading files outside a run, while other work goes on. */
export function yielding(signal = new AbortController().signal): ReadContext {
  const yieldToEventLoop = eventLoopYielder();
  return { yieldToEventLoop: () => yieldToEventLoop(signal) };
}

/** Those of the files that the notebook's cells would read. */
export async function describeFiles({ cells }: Notebook, files: GivenFiles, signal?: AbortSignal): Promise<RunFile[]> {
  const described: RunFile[] = [];
  const context = yielding(signal);
  for (const { id: cell } of cells.filter((each) => readsFile(each) && !each.disabled))
    for (const [index, file] of files.get(cell)?.entries() ?? []) {
      const hash = await hashOf(file, context);
      described.push({ cell, name: file.name, size: file.bytes.length, hash, ...(index > 0 && { index }) });
    }
  return described;
}

/** The files that a cell was given last. */
export function filesOfCell(files: readonly RunFile[] | undefined, cell: string): RunFile[] {
  const own = files?.filter((file) => file.cell === cell) ?? [];
  return own.slice(-1 - (own.at(-1)?.index ?? 0));
}

/** The cells that `given` has other files for. Files are told apart by their contents and order, whatever their names. */
export function cellsWithOtherFiles(files: readonly RunFile[] | undefined, given: readonly RunFile[]): Set<string> {
  const hashes = (list: readonly RunFile[] | undefined, cell: string): string =>
    String(filesOfCell(list, cell).map(({ hash }) => hash));
  const cells = new Set(given.map(({ cell }) => cell));
  return new Set([...cells].filter((cell) => hashes(files, cell) !== hashes(given, cell)));
}

/** A run that recorded no files differs in none. */
export function otherFiles(run: RunRecord, { cells }: Notebook, given: readonly RunFile[]): OtherFile[] {
  const other = cellsWithOtherFiles(run.files, given);
  return cells.filter(readsFile).flatMap(({ id: cell, name = cell, disabled }) => {
    const [was, is] = [filesOfCell(run.files, cell), filesOfCell(given, cell)];
    if (disabled || was.length === 0) return [];
    return is.length === 0 ? { cell, name, was } : other.has(cell) ? { cell, name, was, is } : [];
  });
}

/** A run's files once it goes on with these. One that it has read stays in the list. */
export function withFiles(
  { files = [], cells }: Pick<RunRecord, 'files' | 'cells'>,
  given: readonly RunFile[]
): RunFile[] | undefined {
  const other = cellsWithOtherFiles(files, given);
  const all = [
    ...files.filter(({ cell }) => cells[cell]?.times || !other.has(cell)),
    ...given.filter(({ cell }) => other.has(cell))
  ];
  return all.length > 0 ? all : undefined;
}

export const fileNames = (files: readonly RunFile[]): string => nameList(files.map(({ name }) => name));

/** With enough of the hash to tell two files of one name apart. */
const titles = (files: readonly RunFile[]): string =>
  nameList(files.map(({ name, hash }) => `${name} (${hash.slice(0, 8)})`));

export function describeOtherFile({ name, was, is, read, needed }: OtherFile): Message {
  const one = was.length === 1 && (is?.length ?? 1) === 1;
  if (needed) return message(one ? 'files.needed' : 'files.neededSeveral', { name, was: titles(was) });
  if (!is) return message(one ? 'files.missing' : 'files.missingSeveral', { name, was: titles(was) });
  if (one) return message(read ? 'files.alreadyRead' : 'files.other', { name, was: titles(was), is: titles(is) });
  const only = (these: RunFile[], those: RunFile[]): string => {
    const hashes = new Set(those.map(({ hash }) => hash));
    return titles(these.filter(({ hash }) => !hashes.has(hash))) || '—';
  };
  const difference = { name, gone: only(was, is), added: only(is, was) };
  return message(read ? 'files.alreadyReadSeveral' : 'files.otherSeveral', difference);
}
