import { SvelteSet } from 'svelte/reactivity';

/** A notebook's collapsed cells. They are this browser's business, so they stay out of the file. */
export function collapsedCells(workspace: string, notebook: string): SvelteSet<string> {
  const key = `loadbook/collapsed/${workspace}/${notebook}`;
  const cells = new SvelteSet<string>(JSON.parse(localStorage.getItem(key) ?? '[]') as string[]);
  $effect(() =>
    cells.size > 0 ? localStorage.setItem(key, JSON.stringify([...cells])) : localStorage.removeItem(key)
  );
  return cells;
}
