import type { ImportedOData } from '$lib/cells/request/odata-import';
import type { PagingFound } from '$lib/cells/request/paging/trial';
import type { ImportedWsdl, WsdlDraft, WsdlListing } from '$lib/cells/request/wsdl-import';
import { fail } from '$lib/core/error';
import type { ODataDraft } from '$lib/io/formats/odata/draft';
import type { Connection } from '$lib/services/connection/connection';
import { readOData, type ODataSource } from '$lib/services/editor/forms/odata';
import { tryPaging } from '$lib/services/editor/forms/paging-trial';
import type { CellRef } from '$lib/services/editor/preview-sessions';
import { readWsdl, type WsdlSource } from '$lib/services/editor/forms/wsdl';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { sessionOf } from './binding';
import { hostOf } from './host';
import { Cancellable } from './jobs';
import { workspaceOf } from './workspaces';

/** The WSDL or OData description that the page's dialog has open. There is one dialog at a time. */
let opened: { stop: AbortController; wsdl?: ImportedWsdl; odata?: ImportedOData } | undefined;

async function openWsdl(id: WorkspaceId, connection: Connection, source: WsdlSource): Promise<WsdlListing> {
  closeDescription();
  const opening: typeof opened = (opened = { stop: new AbortController() });
  opening.wsdl = await readWsdl(source, hostOf(await workspaceOf(id), connection), opening.stop.signal);
  return opening.wsdl.listing;
}

function draftFromWsdl(port: number, operation: number): WsdlDraft {
  return (opened?.wsdl ?? fail('wsdl.closed')).draft(port, operation);
}

/** Gives the names of the service's entity sets. */
async function openOData(id: WorkspaceId, connection: Connection, source: ODataSource): Promise<string[]> {
  closeDescription();
  const opening: typeof opened = (opened = { stop: new AbortController() });
  opening.odata = await readOData(source, hostOf(await workspaceOf(id), connection), opening.stop.signal);
  return opening.odata.sets;
}

function draftFromOData(set: string): ODataDraft {
  return (opened?.odata ?? fail('odata.closed')).draft(set);
}

function closeDescription(): void {
  opened?.stop.abort();
  opened = undefined;
}

const pagingTrials = new Cancellable();

/** The calls that a request's form makes to a service, outside any run. */
export const requestTrialsApi = {
  openWsdl,
  draftFromWsdl,
  openOData,
  draftFromOData,
  closeDescription,
  tryPaging: (
    ticket: string,
    ref: CellRef,
    extracts: string[],
    connection: Connection
  ): Promise<PagingFound | undefined> =>
    pagingTrials.run(ticket, async (signal) => {
      const session = await sessionOf(ref);
      return tryPaging(session, ref.cell, extracts, hostOf(session.workspace, connection), signal);
    }),
  stopPagingTrial: (ticket: string) => pagingTrials.cancel(ticket)
};
