import { END } from './cell';
import { kindOf, type Cell } from './cells';
import type { Notebook } from './notebook';

/** Stands for the output of whichever cell gave one last. No cell can have this id. */
export const LAST = '';

/** A notebook's cells as control and data pass between them. */
export class Graph {
  readonly first: string;
  readonly #cells: Map<string, { cell: Cell; next: string }>;
  readonly #needed = new Map<string, Set<string>>();

  constructor({ cells, first }: Notebook) {
    this.first = first ?? cells[0].id;
    this.#cells = new Map(
      cells.map((cell, index) => [cell.id, { cell, next: cell.next ?? cells[index + 1]?.id ?? END }])
    );
    this.#findNeeded(cells);
  }

  cell(id: string): Cell {
    return this.#cells.get(id)!.cell;
  }

  /** Where control goes when the cell succeeds and chooses nothing else. */
  next(id: string): string {
    return this.#cells.get(id)!.next;
  }

  /** Everywhere that control can go when the cell succeeds. */
  successors(cell: Cell): string[] {
    return [...(cell.kind === 'branch' ? cell.cases.map(({ next }) => next) : []), this.next(cell.id)];
  }

  /** Whose output the cell reads: a cell's id, `LAST`, or undefined for none. */
  source(cell: Cell): string | undefined {
    return kindOf(cell).takes && (('input' in cell && cell.input) || LAST);
  }

  /** The outputs, `LAST` among them, that a cell from `id` on can read before they are given again. */
  needed(id: string): ReadonlySet<string> {
    return this.#needed.get(id) ?? new Set();
  }

  /** The nearest cell that reads this one's output. */
  readerOf(cell: Cell): Cell | undefined {
    const reached = new Set(this.successors(cell));
    for (const id of reached) {
      if (id === END) continue;
      const other = this.cell(id);
      if (this.source(other) === LAST) return other;
      if (!kindOf(other).gives) for (const next of this.successors(other)) reached.add(next);
    }
    return [...this.#cells.values()].find((each) => this.source(each.cell) === cell.id)?.cell;
  }

  #findNeeded(cells: readonly Cell[]): void {
    for (let grew = true; grew;) {
      grew = false;
      for (const cell of cells.toReversed()) {
        const needed = new Set(this.successors(cell).flatMap((id) => [...this.needed(id)]));
        if (kindOf(cell).gives) for (const given of [cell.id, LAST]) needed.delete(given);
        for (const id of this.needed(cell.onError ?? END)) needed.add(id);
        const source = this.source(cell);
        if (source !== undefined) needed.add(source);
        for (const id of kindOf(cell).alsoReads?.(cell) ?? []) needed.add(id);
        grew ||= needed.size > this.needed(cell.id).size;
        this.#needed.set(cell.id, needed);
      }
    }
  }
}
