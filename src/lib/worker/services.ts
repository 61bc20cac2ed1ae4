import type { ImportedWsdl, WsdlDraft, WsdlListing } from '$lib/engine/wsdl-import';
import { fail } from '$lib/model/error';
import { authSchema } from '$lib/transport/auth';
import type { Connection } from './connection';
import { fileBytes } from './files';
import { hostOf } from './host';
import type { WorkspaceId } from './protocol';
import { workspaceOf } from './workspaces';

/** `auth` is the cell's, as it is written. */
export type WsdlSource = { url: string; auth?: unknown } | { files: File[] };

/** The WSDL that the page's dialog has open. There is one dialog at a time. */
let opened: { stop: AbortController; wsdl?: ImportedWsdl } | undefined;

async function openWsdl(id: WorkspaceId, connection: Connection, source: WsdlSource): Promise<WsdlListing> {
  closeWsdl();
  const opening: typeof opened = (opened = { stop: new AbortController() });
  const { wsdlAt, wsdlIn } = await import('$lib/engine/wsdl-import');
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

export const servicesApi = { openWsdl, draftFromWsdl, closeWsdl };
