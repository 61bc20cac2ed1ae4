import type { Message } from '$lib/messages/message';
import type { Row } from '$lib/core/values/value';
import type { Batch } from '$lib/table/batch';

/** What one step did, for its preview. Its rows in = rows out + left out + rejected, unless it makes or merges rows. */
export interface StepTrace {
  /** The first rows that it gave. */
  rows: Batch;
  rowsIn: number;
  rowsOut: number;
  rejected: number;
  ignored: number;
  /** Why the first few were rejected or ignored. */
  reasons: Message[];
  /** The first few hundred. */
  unmatched: { key: Row; count: number }[];
}
