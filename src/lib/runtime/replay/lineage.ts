import type { Cell } from '$lib/cells';
import { LAST } from '$lib/notebook/graph';
import type { RowAccount } from '$lib/cells/row-account';

/** Follows the rows that one cell is given through the cells after it, which must be added in the order of running. */
export class RowLineage {
  readonly #outputs = new Map<string, readonly number[]>();

  constructor(readonly count: number) {}

  /** Gives, for each row of the cell's input, the first cell's row that it came from. The first cell has no `source`. */
  add({ id }: Cell, source: string | undefined, origins?: RowAccount['origins']): readonly number[] {
    const input = source === undefined ? [...Array(this.count).keys()] : this.#outputs.get(source)!;
    const output = origins?.map((index) => input[index!]);
    if (output) this.#outputs.set(id, output).set(LAST, output);
    return input;
  }
}
