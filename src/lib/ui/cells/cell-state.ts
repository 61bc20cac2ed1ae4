import type { RunStatus } from '$lib/runtime/run/record';
import type { Message } from '$lib/messages/message';
import type { CellViewModel } from '$lib/services/editor/cell-view-model';
import type { RunView } from '$lib/services/editor/runs';
import { hasProperty } from '$lib/core/error-codes';

export interface CellState {
  status?: RunStatus;
  error?: Message;
  /** A stepped run waits before it. */
  paused: boolean;
  /** It lacks something, and nothing that it has is wrong. */
  unfinished?: boolean;
}

/** How a cell stands, from its preview and the last run. A cell that has given an answer since is past that run's failure. */
export function cellState(
  id: string,
  look: CellViewModel | undefined,
  run: RunView | undefined,
  asking?: string
): CellState {
  const { record, live } = run ?? {};
  const paused = live?.pausedAt === id;
  if (asking === id || (live?.active?.cell === id && !paused)) return { status: 'running', paused };
  const answeredSince = (look?.kept?.time ?? 0) > (record?.endedAt ?? Infinity) && look?.effect === 'reads';
  const inRun = record?.error?.cell === id && !answeredSince ? record.error.message : undefined;
  const error = look?.error ?? (look?.problems.length ? undefined : inRun);
  if (look?.cell?.disabled) return { paused };
  if (!error && look?.problems.length && look.problems.every(({ message }) => hasProperty(message, 'blank')))
    return { paused, unfinished: true };
  if (error || look?.problems.length) return { status: 'failed', error, paused };
  // The run's tick would vouch for counts and totals that were made from a file's first rows.
  if (look?.part && look.effect !== 'writes' && !live) return { paused };
  return { status: record?.cells[id]?.times ? 'succeeded' : undefined, paused };
}
