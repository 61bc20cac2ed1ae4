import { parseDocument, type Scalar } from 'yaml';
import { methodOf } from '$lib/engine/call';
import { readForm, type Entries } from '$lib/engine/form';
import { notebookText, parseNotebook, type Notebook } from '$lib/engine/notebook';
import { Plan } from '$lib/engine/plan';
import type { Violation } from '$lib/engine/row-rules';
import { FIRST_NOTEBOOK } from '$lib/examples';
import type { Label, Message } from '$lib/messages/message';
import { inField } from '$lib/model/error';
import { KEYS } from '$lib/store/format';
import { readNotebook, storeNotebook, type StoredNotebook } from '$lib/store/notebooks';
import type { Workspace } from '$lib/store/workspace';
import { fileBytes } from './files';
import { formOf, type Form } from './forms';
import type { WorkspaceId } from './protocol';
import { workspaceOf } from './workspaces';

export interface Named {
  id: string;
  name: Label;
}

export interface Overview {
  /** `version` changes when a notebook's text does. */
  notebooks: (Named & { version: number })[];
  tables: Named[];
  sample: boolean;
}

export interface NotebookView {
  /** Its request cells have their method filled in. */
  notebook: Notebook;
  form: Form;
  /** By cell id. */
  problems: Map<string, Message>;
  origins: string[];
}

// The sidebar asks again at each commit.
const parsed = new Map<string, Notebook>();
const parse = (source: string): Notebook =>
  parsed.get(source) ?? parsed.set(source, parseNotebook(source)).get(source)!;

const versionOf = (source: string): number => [...parsed.keys()].indexOf(source);

export async function overview(id: WorkspaceId): Promise<Overview> {
  const workspace = await workspaceOf(id);
  const stored = await workspace.list<StoredNotebook>(KEYS.notebooks);
  // The one that a workspace starts with stays on top, and is the one that opens.
  const first = parse(FIRST_NOTEBOOK).id;
  stored.sort((a, b) => Number(b.id === first) - Number(a.id === first));
  return {
    notebooks: stored.map(({ id, source }) => ({ id, name: parse(source).name ?? id, version: versionOf(source) })),
    sample: workspace.head.sample,
    tables: workspace.types.tables.map(({ id, label }) => ({ id, name: label }))
  };
}

export async function notebookView(id: WorkspaceId, notebookId: string): Promise<NotebookView> {
  const workspace = await workspaceOf(id);
  const { notebook, startRules, problems } = await planOf(workspace, notebookId);
  const cells = notebook.cells.map((cell) => (cell.kind === 'request' ? { ...cell, method: methodOf(cell) } : cell));
  const origins = new Set(cells.flatMap((cell) => (cell.kind === 'request' ? new URL(cell.url).origin : [])));
  return {
    notebook: { ...notebook, cells },
    form: await formOf(workspace, startRules),
    problems,
    origins: [...origins]
  };
}

export async function checkParameters(id: WorkspaceId, notebookId: string, entries: Entries): Promise<Violation[]> {
  const { startRules } = await planOf(await workspaceOf(id), notebookId);
  return (await readForm(startRules, entries)).violations;
}

/** The notebook that a file gave, or the one that has its id, about which the user must choose. */
export type Imported = { id: string } | { taken: Label };

/** Adds a notebook file, and runs nothing. A copy gets the next free id. */
export async function importNotebook(id: WorkspaceId, file: File, ifTaken?: 'replace' | 'copy'): Promise<Imported> {
  const workspace = await workspaceOf(id);
  const original = notebookText(await fileBytes(file));
  const notebook = inField(file.name, () => parseNotebook(original));
  const [start, end] = (parseDocument(original).get('id', true) as Scalar).range!;
  for (let copy = 1; ; copy++) {
    const source = copy === 1 ? original : `${original.slice(0, start)}${notebook.id}_${copy}${original.slice(end)}`;
    const candidate = parse(source);
    if (await storeNotebook(workspace, candidate, source, ifTaken === 'replace' ? 'update' : 'add'))
      return { id: candidate.id };
    const stored = await readNotebook(workspace, candidate.id);
    if (stored.source === source) return { id: stored.id };
    if (!ifTaken) return { taken: parse(stored.source).name ?? stored.id };
  }
}

export async function planOf(workspace: Workspace, id: string): Promise<Plan> {
  return new Plan(parse((await readNotebook(workspace, id)).source), workspace, () => workspace.now());
}

export const notebooksApi = { overview, notebookView, checkParameters, importNotebook };
