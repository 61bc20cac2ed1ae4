import type { PagingFound } from '$lib/cells/request/paging/trial';
import { contextOf } from '$lib/runtime/preview/context';
import { fail } from '$lib/core/error';
import type { Host } from '$lib/cells/host';
import type { PreviewSession } from '../preview-session';
import { kindOf } from '$lib/cells';

/** Finds out how a request's service pages its list. `extracts` are the notebook's. Gives nothing if it was stopped. */
export async function tryPaging(
  session: PreviewSession,
  cell: string,
  extracts: string[],
  host: Host,
  signal: AbortSignal
): Promise<PagingFound | undefined> {
  try {
    const previewed = { ...(await session.cell(cell)), trace: {}, warnings: [] };
    if (previewed.cell?.kind !== 'request') fail('editor.notReady');
    const others = await Promise.all(extracts.map((id) => session.cell(id)));
    const reader = others.find(({ source }) => source?.draft.id === cell)?.cell;
    const scope = { ...previewed.scope, reader: reader && kindOf(reader).reading?.(reader) };
    const context = contextOf(previewed, host, signal);
    const trial = await import('$lib/cells/request/paging/trial');
    return await trial.tryPaging(previewed.cell, scope, { ...context, outside: (_, call) => call() });
  } catch (error) {
    if (!signal.aborted) throw error;
    return undefined;
  }
}
