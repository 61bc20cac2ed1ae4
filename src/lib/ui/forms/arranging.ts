import type { Box, FormItem } from '$lib/core/types/form-layout';

/** An item's place: its index in the form, then in each box on the way down. */
export type ItemPath = readonly number[];

export interface Arrangement {
  items: FormItem[];
  /** Where the item that was added or moved now is. */
  path: ItemPath;
}

export function itemAt(items: readonly FormItem[], [index, ...rest]: ItemPath): FormItem | undefined {
  const item: FormItem | undefined = items[index];
  return rest.length === 0 ? item : item && 'box' in item ? itemAt(item.items, rest) : undefined;
}

/** Like `Array#toSpliced`, at any depth. */
export function spliced(
  items: readonly FormItem[],
  [index, ...rest]: ItemPath,
  count: number,
  ...added: FormItem[]
): FormItem[] {
  if (rest.length === 0) return items.toSpliced(index, count, ...added);
  const box = items[index] as Box;
  return items.with(index, { ...box, items: spliced(box.items, rest, count, ...added) });
}

export function isInside(path: ItemPath, outer: ItemPath): boolean {
  return outer.every((index, depth) => path[depth] === index);
}

/** `to` is a gap of the form as it is before the move. A box does not move into itself. */
export function movedItem(items: readonly FormItem[], from: ItemPath, to: ItemPath): Arrangement {
  if (isInside(to, from)) return { items: [...items], path: from };
  const depth = from.length - 1;
  const path = isInside(to, from.slice(0, -1)) && to[depth] > from[depth] ? to.with(depth, to[depth] - 1) : to;
  return { items: spliced(spliced(items, from, 1), path, 0, itemAt(items, from)!), path };
}

/** The gap one step earlier or later in reading order. Steps go into boxes and out of them, so they reach every gap. */
export function nextGap(items: readonly FormItem[], path: ItemPath, by: 1 | -1): ItemPath | undefined {
  const parent = path.slice(0, -1);
  const beside = [...parent, path[parent.length] + by];
  const neighbour = itemAt(items, beside);
  if (neighbour && 'box' in neighbour) return [...beside, by > 0 ? 0 : neighbour.items.length];
  const passed = neighbour ? beside : parent;
  return passed.length === 0 ? undefined : by > 0 ? after(passed) : passed;
}

export function after(path: ItemPath): ItemPath {
  return path.with(-1, path[path.length - 1] + 1);
}

/** Where a new item goes: at the end of the selected box, after any other selected item, or else last. */
export function gapFor(items: readonly FormItem[], selected: ItemPath | undefined): ItemPath {
  const item = selected && itemAt(items, selected);
  if (!item) return [items.length];
  return 'box' in item ? [...selected, item.items.length] : after(selected);
}
