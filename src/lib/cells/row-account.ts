import type { Message } from '$lib/messages/message';
import type { RowOutcome } from './save/upsert';
import type { Step } from './transform/steps';

/** What one cell did with each row of its input, by the row's index there. */
export interface RowAccount {
  /** For each row of the output, the input row that it came from. */
  origins?: readonly (number | undefined)[];
  bad: ReadonlyMap<number, Message>;
  /** The step after which nothing was left of a row. */
  leftOut?: ReadonlyMap<number, { kind: Step['kind']; name: Message }>;
  /** In a save. */
  outcomes?: readonly RowOutcome[];
}
