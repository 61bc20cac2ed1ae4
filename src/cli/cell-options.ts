import type { GivenFile, GivenFiles } from '$lib/cells/cell';
import { readsFile, type Cell } from '$lib/cells';
import type { Notebook } from '$lib/notebook/notebook';
import { nameList } from '$lib/cells/file/chosen';
import { message } from '$lib/messages/message';
import { datetimeAt } from '$lib/core/time/calendar';
import { timeText } from '$lib/core/time/zone-text';
import { earlierLoads } from '$lib/services/runs/loaded-before';
import type { Workspace } from '$lib/store/workspace';
import { fail } from '$lib/core/error';
import { givenFiles } from './files';
import { pairs } from './options';
import { tell } from './terminal';

export async function readFiles(notebook: Notebook, options: string[] | undefined): Promise<GivenFiles> {
  const files = new Map<string, GivenFile[]>();
  for (const [id, paths] of pathsByCell(options)) {
    requireCell(notebook, '--file', id, readsFile);
    files.set(id, await givenFiles(paths));
  }
  return files;
}

/** `--file` can be repeated for a cell. */
function pathsByCell(options: string[] = []): Map<string, string[]> {
  const paths = new Map<string, string[]>();
  for (const [id, path] of options.flatMap((option) => [...pairs('--file', 'CELL=PATH', [option])]))
    paths.set(id, [...(paths.get(id) ?? []), path]);
  return paths;
}

/** One line for each run that loaded some of these files. */
export async function tellLoadedBefore(workspace: Workspace, given: GivenFiles): Promise<void> {
  const files = [...given.values()].flat();
  const loads = files.length > 0 ? await earlierLoads(workspace, files) : [];
  for (const [run, time] of new Map(loads.flatMap((load) => (load ? [[load.run, load.time]] : [])))) {
    const names = files.filter((_, at) => loads[at]?.run === run).map(({ name }) => name);
    tell(
      message('cli.loadedBefore', { run, time: timeText(datetimeAt(time), workspace.timeZone), files: nameList(names) })
    );
  }
}

export function requireCell({ cells }: Notebook, option: string, id: string, fits: (cell: Cell) => boolean): void {
  const known = cells.filter(fits).map((cell) => cell.id);
  if (!known.includes(id)) fail('cli.noCell', { option, id, known: known.join(', ') || '—' });
}
