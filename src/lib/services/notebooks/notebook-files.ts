import { loadFile } from '$lib/io/formats/bytes';
import { draftOf, isGap, readDraft, readUnfinished } from '$lib/notebook/draft';
import { notebookText } from '$lib/notebook/notebook';
import { EXAMPLES } from '$lib/examples';
import type { Label } from '$lib/messages/message';
import { yamlDocument } from '$lib/core/documents/document';
import { fail, inField } from '$lib/core/error';
import { assign, yamlText } from '$lib/core/documents/yaml-edit';
import { bundleNotebook } from './bundle';
import type { Trouble } from '../types/consequences';
import { withOwnIds } from './keep-both';
import { changeNotebook, differences, NOTEBOOKS, readNotebook, storeNotebook } from '$lib/store/repositories/notebooks';
import { brokenByReplacing } from './replacement';
import type { Workspace } from '$lib/store/workspace';
import { nameOf, type Named } from './notebooks';
import { hasFlow } from '$lib/cells/flow';

/**
 * The notebook that a file gave, or what the user must choose about: the notebook with its id, what else differs, and
 * what taking the file's would break.
 */
export type Imported = { id: string } | { taken?: Label; differing: string[]; broken: Trouble[] };

export interface Example extends Named {
  /** Its name on the command line. */
  file: string;
  /** Its first note. */
  about?: Label;
}

/**
 * Adds a notebook file, and runs nothing. With `keep` or `both`, the workspace's own stay, and the notebook gets a free
 * id. With `keep` it then uses the workspace's library, and with `both` its own, under free ids too.
 */
export async function importNotebook(
  workspace: Workspace,
  file: File,
  choice?: 'update' | 'keep' | 'both'
): Promise<Imported> {
  const source = notebookText(await loadFile(file.name, file));
  const notebook = inField(file.name, () => readUnfinished(source));
  if (choice === 'both') return { id: await addUnderFreeId(workspace, await withOwnIds(workspace, source), true) };
  if (choice === 'keep') return { id: await addUnderFreeId(workspace, source, true) };
  const own = await NOTEBOOKS.read(workspace, notebook.id);
  if (!choice) {
    if (own && (await bundleNotebook(workspace, own.id)) === source) return { id: own.id };
    const differing = await differences(workspace, notebook);
    if (own || differing.length > 0) {
      const broken = await brokenByReplacing(workspace, notebook, source);
      return { taken: own && nameOf(draftOf(own.source)), differing, broken };
    }
  }
  const stored = await storeNotebook(workspace, notebook, source, choice ?? 'add', true);
  return stored ? { id: notebook.id } : importNotebook(workspace, file);
}

export async function exportNotebook(workspace: Workspace, notebook: string): Promise<File> {
  const source = await bundleNotebook(workspace, notebook);
  // A file that could not be opened again would be no copy at all.
  const { draft, problems } = readDraft(source);
  for (const { path } of problems.filter((problem) => !isGap(problem))) {
    fail('editor.cannotExport', { name: nameOf(path[0] === 'cells' ? draft.cells[Number(path[1])] : draft) });
  }
  return new File([source], `${notebook}.yaml`, { type: 'application/yaml' });
}

/** Adds a notebook that the app itself wrote, and gives the id that it got. */
export async function createNotebook(workspace: Workspace, source: string): Promise<string> {
  return addUnderFreeId(workspace, source);
}

/** An empty notebook, with an id made of its name. */
export async function newNotebook(workspace: Workspace, name: string, timeZone: string): Promise<string> {
  const words = name.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const stem = words.join('_').slice(0, 60);
  const own = /^\p{L}/u.test(stem) && !(stem in Object.prototype) ? stem : `notebook_${stem}`;
  return createNotebook(workspace, withKeys('format: 1\n', { id: own, name, timeZone, cells: [] }));
}

export async function duplicateNotebook(workspace: Workspace, notebook: string, name: string): Promise<string> {
  const original = await readNotebook(workspace, notebook);
  return underFreeId(withKeys(original.source, { name }), async (source, copy) => {
    const record = { ...original, id: copy, source };
    return (await changeNotebook(workspace, copy, (stored) => stored ?? record)) === record;
  });
}

let examples: Example[] | undefined;

export function listExamples(): Example[] {
  return (examples ??= [...EXAMPLES].map(([file, source]) => {
    const draft = draftOf(source);
    return { file, id: draft.id, name: nameOf(draft), about: draft.cells.find((cell) => hasFlow(cell, 'none'))?.text };
  }));
}

const exampleText = (file: string): string => EXAMPLES.get(file) ?? fail('notebook.notFound', { id: file });

export async function addExample(workspace: Workspace, file: string): Promise<string> {
  return createNotebook(workspace, exampleText(file));
}

/** Puts back a shipped notebook, with its types. */
export async function resetExample(workspace: Workspace, file: string): Promise<void> {
  const source = exampleText(file);
  await storeNotebook(workspace, readUnfinished(source), source, 'update');
}

export async function brokenByReset(workspace: Workspace, file: string): Promise<Trouble[]> {
  const source = exampleText(file);
  return brokenByReplacing(workspace, readUnfinished(source), source);
}

function addUnderFreeId(workspace: Workspace, text: string, unreviewed?: true): Promise<string> {
  return underFreeId(text, (source) => storeNotebook(workspace, readUnfinished(source), source, 'keep', unreviewed));
}

async function underFreeId(text: string, add: (source: string, id: string) => Promise<boolean>): Promise<string> {
  const { id: wanted } = draftOf(text);
  if (await add(text, wanted)) return wanted;
  for (let copy = 2; ; copy++) {
    const id = `${wanted.slice(0, 90).replace(/_\d+$/, '')}_${copy}`;
    if (await add(withKeys(text, { id }), id)) return id;
  }
}

function withKeys(source: string, keys: Record<string, unknown>): string {
  const document = yamlDocument(source);
  for (const [key, value] of Object.entries(keys)) assign(document, [key], value);
  return yamlText(document);
}
