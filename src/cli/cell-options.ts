import type { GivenFile } from '$lib/cells/cell';
import { readsFile, type Cell } from '$lib/cells';
import type { Notebook } from '$lib/notebook/notebook';
import { fail } from '$lib/core/error';
import { givenFile } from './files';
import { pairs } from './options';

export async function readFiles(notebook: Notebook, options: string[] | undefined): Promise<Map<string, GivenFile>> {
  const files = new Map<string, GivenFile>();
  for (const [id, path] of pairs('--file', 'CELL=PATH', options)) {
    requireCell(notebook, '--file', id, readsFile);
    files.set(id, await givenFile(path));
  }
  return files;
}

export function requireCell({ cells }: Notebook, option: string, id: string, fits: (cell: Cell) => boolean): void {
  const known = cells.filter(fits).map((cell) => cell.id);
  if (!known.includes(id)) fail('cli.noCell', { option, id, known: known.join(', ') || '—' });
}
