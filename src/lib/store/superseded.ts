import type { Cell } from '$lib/engine/cells';
import { parseNotebook, type Notebook } from '$lib/engine/notebook';
import type { RunRecord } from '$lib/engine/run-record';
import { message, type Message } from '$lib/messages/message';
import { definitionOf, findRuns } from './run-list';
import type { Workspace } from './workspace';

/** By path, so with those of the notebooks that it calls. */
const cellsByNotebook = new WeakMap<Notebook, Map<string, Cell>>();

/**
 * The latest run whose work a stopped one could overwrite with older data: one that saved to a table which this one
 * saves to, or ran the same notebook to its end. An undone run and a replay bring nothing newer.
 */
export async function supersederOf(
  workspace: Workspace,
  run: RunRecord,
  others: Iterable<RunRecord> | AsyncIterable<RunRecord> = findRuns(workspace)
): Promise<RunRecord | undefined> {
  const own = [...(await cellsOf(workspace, run)).values()];
  const tables = new Set(own.flatMap((cell) => (cell.kind === 'save' && !cell.disabled ? cell.table : [])));
  const supersedes = async (other: RunRecord): Promise<boolean> => {
    if (other.undoneAt !== undefined || other.trigger === 'replay') return false;
    if (other.notebook === run.notebook && other.status === 'succeeded' && other.stopAfter === undefined) return true;
    for (const { definition } of [other, ...(other.replaced ?? [])]) {
      for (const [path, cell] of await cellsOf(workspace, { ...other, definition }))
        if (cell.kind === 'save' && other.cells[path]?.saved && tables.has(cell.table)) return true;
    }
    return false;
  };
  // Runs are listed by when they first started, which a resume does not change.
  let latest: RunRecord | undefined;
  for await (const other of others) if (isLater(other, latest ?? run) && (await supersedes(other))) latest = other;
  return latest;
}

export async function supersededNotice(workspace: Workspace, later: RunRecord): Promise<Message> {
  const { name = later.notebook } = await definitionOf(workspace, later);
  return message('resume.superseded', { name });
}

/** The cells of a run's definition, by the paths that its totals have. */
async function cellsOf(workspace: Workspace, run: RunRecord): Promise<ReadonlyMap<string, Cell>> {
  const root = await definitionOf(workspace, run);
  if (!cellsByNotebook.has(root)) {
    const cells = new Map<string, Cell>();
    const add = (notebook: Notebook, path: string, callers: readonly string[]): void => {
      for (const cell of notebook.cells) {
        cells.set(path + cell.id, cell);
        if (cell.kind !== 'call' || cell.disabled || callers.includes(cell.notebook)) continue;
        const source = root.library.notebooks[cell.notebook];
        if (source) add(parseNotebook(source), `${path}${cell.id}/`, [...callers, cell.notebook]);
      }
    };
    add(root, '', []);
    cellsByNotebook.set(root, cells);
  }
  return cellsByNotebook.get(root)!;
}

/** By when each was last started or resumed. Revisions tell that whatever the clock did, where both runs have one. */
function isLater(one: RunRecord, other: RunRecord): boolean {
  if (one.revision !== undefined && other.revision !== undefined) return one.revision > other.revision;
  const began = ({ startedAt, resumedAt }: RunRecord): number => resumedAt?.at(-1) ?? startedAt;
  return began(one) > began(other);
}
