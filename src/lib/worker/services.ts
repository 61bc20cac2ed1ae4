import type { PagingFound } from '$lib/cells/request/paging/trial';
import { contextOf } from '$lib/runtime/preview/context';
import type { ImportedWsdl, WsdlDraft, WsdlListing } from '$lib/cells/request/wsdl-import';
import { fail } from '$lib/core/error';
import { authSchema } from '$lib/io/http/auth';
import type { Connection } from './connection';
import { fileBytes } from './files';
import { hostOf } from './host';
import type { WorkspaceId } from './protocol';
import { previewSessionOf, type CellRef } from './workbench';
import { workspaceOf } from './workspaces';

/** `auth` is the cell's, as it is written. */
export type WsdlSource = { url: string; auth?: unknown } | { files: File[] };

/** The WSDL that the page's dialog has open. There is one dialog at a time. */
let opened: { stop: AbortController; wsdl?: ImportedWsdl } | undefined;

async function openWsdl(id: WorkspaceId, connection: Connection, source: WsdlSource): Promise<WsdlListing> {
  closeWsdl();
  const opening: typeof opened = (opened = { stop: new AbortController() });
  const { wsdlAt, wsdlIn } = await import('$lib/cells/request/wsdl-import');
  if ('files' in source) {
    const files = source.files.map(async (file) => ({ name: file.name, bytes: await fileBytes(file) }));
    opening.wsdl = await wsdlIn(await Promise.all(files));
  } else {
    const auth = authSchema.safeParse(source.auth).data;
    const forGet = auth?.kind === 'wsse' || auth?.kind === 'path' ? undefined : auth;
    const host = hostOf(await workspaceOf(id), connection);
    opening.wsdl = await wsdlAt(source.url.trim(), host, opening.stop.signal, forGet);
  }
  return opening.wsdl.listing;
}

function draftFromWsdl(port: number, operation: number): WsdlDraft {
  return (opened?.wsdl ?? fail('wsdl.closed')).draft(port, operation);
}

function closeWsdl(): void {
  opened?.stop.abort();
  opened = undefined;
}

const pagingTrials = new Map<string, AbortController>();

/** `ticket` is the page's name for the trial, and `extracts` are the notebook's. Gives nothing if it was stopped. */
async function tryPaging(
  ticket: string,
  ref: CellRef,
  extracts: string[],
  connection: Connection
): Promise<PagingFound | undefined> {
  const stop = new AbortController();
  pagingTrials.set(ticket, stop);
  try {
    const bench = await previewSessionOf(ref.workspace, ref.notebook);
    const previewed = { ...(await bench.cell(ref.cell)), trace: {}, warnings: [] };
    if (previewed.cell?.kind !== 'request') fail('editor.notReady');
    const others = await Promise.all(extracts.map((id) => bench.cell(id)));
    const reader = others.find(({ source }) => source?.draft.id === ref.cell)?.cell;
    const scope = { ...previewed.scope, reader: reader?.kind === 'extract' ? reader : undefined };
    const context = contextOf(previewed, hostOf(bench.workspace, connection), stop.signal);
    const trial = await import('$lib/cells/request/paging/trial');
    return await trial.tryPaging(previewed.cell, scope, { ...context, outside: (_, call) => call() });
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    return undefined;
  } finally {
    pagingTrials.delete(ticket);
  }
}

function stopPagingTrial(ticket: string): void {
  pagingTrials.get(ticket)?.abort();
}

export const servicesApi = { openWsdl, draftFromWsdl, closeWsdl, tryPaging, stopPagingTrial };
