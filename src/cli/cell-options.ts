import type { GivenFile, GivenFiles } from '$lib/cells/cell';
import { readsFile, type Cell } from '$lib/cells';
import type { Notebook } from '$lib/notebook/notebook';
import { fail } from '$lib/core/error';
import { givenFiles } from './files';
import { pairs } from './options';

export async function readFiles(notebook: Notebook, options: string[] | undefined): Promise<GivenFiles> {
  const files = new Map<string, GivenFile[]>();
  for (const [id, paths] of pathsByCell(options)) {
    requireCell(notebook, '--file', id, readsFile);
    files.set(id, await givenFiles(paths));
  }
  return files;
}

/** `--file` can be repeated for a cell. */
export function pathsByCell(options: string[] = []): Map<string, string[]> {
  const paths = new Map<string, string[]>();
  for (const [id, path] of options.flatMap((option) => [...pairs('--file', 'CELL=PATH', [option])]))
    paths.set(id, [...(paths.get(id) ?? []), path]);
  return paths;
}

export function requireCell({ cells }: Notebook, option: string, id: string, fits: (cell: Cell) => boolean): void {
  const known = cells.filter(fits).map((cell) => cell.id);
  if (!known.includes(id)) fail('cli.noCell', { option, id, known: known.join(', ') || '—' });
}
