import type { Message } from '$lib/messages/message';
import type { Cell } from '$lib/cells';
import { LAST } from '$lib/notebook/graph';
import type { Step } from '$lib/cells/transform/steps';
import type { RowOutcome } from '$lib/cells/save/upsert';

/** What one cell did with each row of its input, by the row's index there. */
export interface RowAccount {
  /** For each row of the output, the input row that it came from. */
  origins?: readonly (number | undefined)[];
  bad: ReadonlyMap<number, Message>;
  /** The step after which nothing was left of a row. */
  leftOut?: ReadonlyMap<number, { kind: Step['kind']; name: string }>;
  /** In a save. */
  outcomes?: readonly RowOutcome[];
}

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
