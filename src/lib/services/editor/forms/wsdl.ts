import { loadFile } from '$lib/io/formats/bytes';
import type { ImportedWsdl } from '$lib/cells/request/wsdl-import';
import { authSchema } from '$lib/io/http/auth';
import type { Host } from '$lib/cells/host';

/** `auth` is the cell's, as it is written. */
export type WsdlSource = { url: string; auth?: unknown } | { files: File[] };

export async function readWsdl(source: WsdlSource, host: Host, signal: AbortSignal): Promise<ImportedWsdl> {
  const { wsdlAt, wsdlIn } = await import('$lib/cells/request/wsdl-import');
  if ('files' in source) {
    const files = source.files.map(async (file) => ({ name: file.name, bytes: await loadFile(file.name, file) }));
    return wsdlIn(await Promise.all(files));
  }
  return wsdlAt(source.url.trim(), host, signal, authSchema.safeParse(source.auth).data);
}
