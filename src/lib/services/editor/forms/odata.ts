import type { Host } from '$lib/cells/host';
import type { ImportedOData } from '$lib/cells/request/odata-import';
import { authSchema } from '$lib/io/http/auth';

/** `auth` is the cell's, as it is written. */
export interface ODataSource {
  url: string;
  auth?: unknown;
}

export async function readOData({ url, auth }: ODataSource, host: Host, signal: AbortSignal): Promise<ImportedOData> {
  const { odataAt } = await import('$lib/cells/request/odata-import');
  return odataAt(url.trim(), host, signal, authSchema.safeParse(auth).data);
}
