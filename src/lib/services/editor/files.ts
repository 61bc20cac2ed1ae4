import type { GivenFile } from '$lib/cells/cell';
import { nameList, type ChosenFile } from '$lib/cells/file/chosen';
import { contentOf, copyWarnings, summaryOf } from '$lib/cells/file/file-content';
import { gatherFiles } from '$lib/cells/file/gather';
import type { Content } from '$lib/io/formats/content';
import { yielding } from '../runs/run-files';
import type { PreviewSession } from './preview-session';

/** What a file cell would give for these files. */
export async function openFiles(chosen: readonly ChosenFile[]): Promise<Content> {
  return contentOf(await gatherFiles(chosen, yielding()));
}

/** Gives a file cell these files, in place of those that it had. */
export async function provideFiles(session: PreviewSession, cell: string, chosen: ChosenFile[]): Promise<void> {
  await keepFiles(session, cell, await gatherFiles(chosen, yielding()));
}

/** Takes one file away from a cell that has several. */
export async function removeFile(session: PreviewSession, cell: string, name: string): Promise<void> {
  const rest = (await session.files()).get(cell)?.filter((file) => file.name !== name);
  if (rest?.length) await keepFiles(session, cell, rest);
}

function keepFiles(session: PreviewSession, cell: string, files: readonly GivenFile[]): Promise<void> {
  const name = nameList(files.map((file) => file.name));
  return session.provide(cell, name, contentOf(files), summaryOf(files), copyWarnings(files));
}
