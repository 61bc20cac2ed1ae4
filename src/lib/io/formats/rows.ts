import { rowsOf } from './document';
import type { CompiledPath, PathNode } from './path';
import type { DocumentWindow } from './windows';

/** Gives a function that takes each window of one reading, and gives the rows that are new in it. A row may be open. */
export function rowCursor(path: CompiledPath): (window: DocumentWindow) => PathNode[] {
  /** The nodes that the last window left open, and that were no rows then. */
  let undecided: PathNode[] = [];
  return (window) => {
    const { top, from, open } = window;
    const rows = rowsOf(top, path);
    if (isWhole(window)) return rows;
    // A row may be found long after its start. And a path that finds the top among other nodes gives some rows twice.
    const isLate = path.course === 'wanders' || (undecided.length > 0 && rows.some((row) => undecided.includes(row)));
    const mayFindTop = path.course === 'returns' || (path.course === 'descends' && from === 0);
    if (isLate || (mayFindTop && path.select(top, top).includes(top))) window.needWhole();
    if (path.course === 'returns') undecided = open.filter((node) => !rows.includes(node));
    return rows.filter(({ start }) => start >= from);
  };
}

export function isWhole({ from, last }: DocumentWindow): boolean {
  return from === 0 && last;
}
