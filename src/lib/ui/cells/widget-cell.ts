import type { RowSource } from '$lib/services/tables/row-source';
import type { CellEditor } from './cell-view';

export function cellRowSource({ ref, notebook }: CellEditor, { table }: { table?: string }): RowSource {
  return table
    ? { workspace: ref.workspace, table, timeZone: notebook.timeZone ?? 'UTC' }
    : { cell: { ...ref }, side: 'input' };
}

/** Writes only the keys that differ, so that the rest of the cell's text stays as it was written. */
export function writeSpec(editor: CellEditor, before: object, after: object): void {
  const [old, next] = [before, after] as Record<string, unknown>[];
  for (const key of Object.keys({ ...old, ...next })) {
    const text: string | undefined = JSON.stringify(next[key]);
    if (text !== JSON.stringify(old[key])) editor.set([key], text && JSON.parse(text));
  }
}

/** The keys of a cell that are its widget's. One with a mistake is left out, so that the others can still be used. */
export function specOf<Spec>(
  cell: object,
  shape: Record<keyof Spec, { safeParse(value: unknown): { data?: unknown } }>
): Spec {
  const written = cell as Record<keyof Spec, unknown>;
  const keys = Object.keys(shape) as (keyof Spec)[];
  return JSON.parse(
    JSON.stringify(Object.fromEntries(keys.map((key) => [key, shape[key].safeParse(written[key]).data])))
  ) as Spec;
}

/** Where a cell waits for its input or has a mistake, the notebook says so in place of its output. */
export function hasRows({ look }: CellEditor, { table }: { table?: string }): boolean {
  return look !== undefined && look.problems.length === 0 && (table !== undefined || look.input?.ready === true);
}
