import * as z from 'zod';
import { documentValue, problemsOf, readDocument, yamlDocument, type Problem } from '$lib/core/documents/document';
import { because, identifier } from '$lib/core/documents/schema';
import { END } from '$lib/cells/cell';
import { CELL_KINDS, cellSchema, type Cell } from '$lib/cells';
import { checkNames, notebookShape, parseNotebook, type Notebook } from './notebook';
import { hasProperty } from '$lib/core/error-codes';

/** A cell as it is written, finished or not: no defaults are filled in, and numbers are text. */
export type CellDraft<Kind extends Cell['kind'] = Cell['kind']> = {
  [Each in Kind]: Partial<z.input<(typeof CELL_KINDS)[Each]['schema']>> & { id: string; kind: Each };
}[Kind];

export type NotebookDraft = Omit<z.input<typeof notebookShape>, 'cells'> & { cells: CellDraft[] };

export interface DraftReading {
  draft: NotebookDraft;
  /** What can be used of it. A key with a mistake has its default, and a broken cell is a note with the same id. */
  notebook: Notebook;
  /** The ids of the cells that do not fit their schema. */
  broken: Set<string>;
  /** With paths from the top of the notebook. */
  problems: Problem[];
}

const settingsShape = notebookShape.omit({ cells: true });

/** The least that the editor needs of a cell. */
const cellOutline = z.looseObject({
  id: identifier.refine((id) => id !== END, because('notebook.repeatedId')),
  kind: z.enum(Object.keys(CELL_KINDS))
});

const outline = z.looseObject({
  format: z.literal('1'),
  id: identifier,
  cells: z
    .array(cellOutline)
    .refine((cells) => new Set(cells.map(({ id }) => id)).size === cells.length, because('notebook.repeatedId'))
});

/** Whether a problem is only that a cell still lacks something. */
export function isGap({ path, message }: Problem): boolean {
  return path[0] === 'cells' && hasProperty(message, 'blank');
}

/** Reads a notebook file that may be unfinished. Anything else that is wrong with it is refused, with its line. */
export function readUnfinished(source: string): Notebook {
  const isOutlined = outline.safeParse(draftOf(source)).success;
  const reading = isOutlined ? readDraft(source) : undefined;
  return reading?.problems.every(isGap) ? reading.notebook : parseNotebook(source);
}

/** Reads the YAML of one cell, refusing only what would leave the editor without a cell to show. */
export function readCellDraft(source: string): CellDraft {
  return readDocument(source, cellOutline) as CellDraft;
}

// Starting a run reads one text several times over.
let last: { source: string; draft: NotebookDraft } | undefined;

/** A stored notebook is always well-formed YAML with an id and a list of cells, each with its own id and a kind. */
export function draftOf(source: string): NotebookDraft {
  if (last?.source !== source) last = { source, draft: documentValue(yamlDocument(source)) as NotebookDraft };
  return structuredClone(last.draft);
}

/** Reads a stored notebook, which may be half made. */
export function readDraft(source: string): DraftReading {
  const draft = draftOf(source);
  const { cells: drafts, ...settings } = draft;
  const problems = problemsOf(settingsShape.safeParse(settings, { reportInput: true }).error?.issues ?? []);
  const sound = Object.entries(settings).filter(([key]) => !problems.some(({ path }) => path[0] === key));
  const broken = new Set<string>();
  const target = (id?: string): string | undefined =>
    id === END || drafts.some((cell) => cell.id === id) ? id : undefined;
  const cells = drafts.map((cell, index): Cell => {
    const { data, error } = cellSchema.safeParse(cell, { reportInput: true });
    if (data) return data;
    broken.add(cell.id);
    for (const { path, message } of problemsOf(error.issues))
      problems.push({ path: ['cells', index, ...path], message });
    return { id: cell.id, kind: 'note', text: '', next: target(cell.next), onError: target(cell.onError) };
  });
  const notebook = { ...settingsShape.parse(Object.fromEntries(sound)), cells };

  const named = notebookShape.shape.id.superRefine((_, context) => checkNames(notebook, context)).safeParse(draft.id);
  for (const problem of problemsOf(named.error?.issues ?? [])) {
    const [list, index] = problem.path;
    if (list === 'first') notebook.first = undefined;
    // A broken cell's stand-in has no output, which is no fault of the cell that reads it.
    if (problem.message.code === 'notebook.noOutput' && broken.size > 0) continue;
    problems.push(problem);
    if (list !== 'cells') continue;
    const { id } = cells[Number(index)];
    broken.add(id);
    cells[Number(index)] = { id, kind: 'note', text: '' };
  }
  return { draft, notebook, broken, problems };
}
