import type { GivenFile } from '$lib/cells/cell';
import { nameList, type ChosenFile } from '$lib/cells/file/chosen';
import { filesContent, copyWarnings, summaryOf } from '$lib/cells/file/file-content';
import { gatherFiles } from '$lib/cells/file/gather';
import type { Content } from '$lib/io/formats/content';
import { earlierLoads, type EarlierLoad } from '../runs/loaded-before';
import { yielding } from '../runs/run-files';
import type { PreviewSession } from './preview-session';

/** What a file cell would give for these files. */
export async function openFiles(chosen: readonly ChosenFile[]): Promise<Content> {
  return filesContent(await gatherFiles(chosen, yielding()));
}

/** Gives a file cell these files, in place of those that it had. */
export async function provideFiles(session: PreviewSession, cell: string, chosen: ChosenFile[]): Promise<void> {
  await keepFiles(session, cell, await gatherFiles(chosen, yielding()));
}

export interface ListedFile {
  name: string;
  size: number;
  loaded?: EarlierLoad;
}

/** A cell's files, in the order of reading. */
export async function listFiles(session: PreviewSession, cell: string): Promise<ListedFile[]> {
  const files = (await session.files()).get(cell) ?? [];
  const loads = await earlierLoads(session.workspace, files);
  return files.map(({ name, bytes }, at) => ({ name, size: bytes.length, loaded: loads[at] }));
}

/** Takes some of a cell's files away, but never all of them. */
export async function removeFiles(session: PreviewSession, cell: string, names: string[]): Promise<void> {
  const rest = (await session.files()).get(cell)?.filter((file) => !names.includes(file.name));
  if (rest?.length) await keepFiles(session, cell, rest);
}

function keepFiles(session: PreviewSession, cell: string, files: readonly GivenFile[]): Promise<void> {
  const name = nameList(files.map((file) => file.name));
  return session.provide(cell, name, filesContent(files), summaryOf(files), copyWarnings(files));
}
