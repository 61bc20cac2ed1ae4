import { WsdlDefinitions, type Importer, type Source } from '$lib/io/formats/wsdl/definitions';
import { draftExtract, type ExtractDraft } from '$lib/io/formats/wsdl/draft-extract';
import { draftRequest, secured, type RequestDraft } from '$lib/io/formats/wsdl/draft-request';
import { portsOf, type Port } from '$lib/io/formats/wsdl/operations';
import { checkLoadedSize } from '$lib/io/formats/bytes';
import { message, type Message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import type { Auth } from '$lib/io/http/auth';
import { hasFixedOrigin } from '../calls/keys';
import type { Host } from '../host';
import { descriptionFetcher } from './description';

export interface WsdlDraft {
  request: RequestDraft;
  extract?: ExtractDraft;
}

/** What there is to choose from. */
export interface WsdlListing {
  ports: (Omit<Port, 'operations'> & { operations: { name: string; about: string }[] })[];
  /** One for each import that could not be read. The drafts then lack what it defines. */
  warnings: Message[];
}

export interface ImportedWsdl {
  listing: WsdlListing;
  draft(port: number, operation: number): WsdlDraft;
}

export async function wsdlAt(url: string, host: Host, signal: AbortSignal, auth?: Auth): Promise<ImportedWsdl> {
  const fetchSource = await descriptionFetcher(url, host, signal, auth);
  const fetched = new Map<string, Source>();
  const importer: Importer = async (written, from) => {
    const address = URL.canParse(written, from) ? secured(written, from) : '';
    if (!hasFixedOrigin(address)) return undefined;
    if (!fetched.has(address)) fetched.set(address, await fetchSource(address));
    return fetched.get(address);
  };
  const source = (await importer(url, url))!;
  return imported(await WsdlDefinitions.read([source], importer), source.location);
}

/** A WSDL and the schemas that it imports. Nothing is fetched. */
export async function wsdlIn(files: readonly { name: string; bytes: Uint8Array }[]): Promise<ImportedWsdl> {
  checkLoadedSize(files.reduce((size, { bytes }) => size + bytes.length, 0));
  const sources = files.map(({ name, bytes }) => ({ location: name, bytes }));
  const byName: Importer = async (written) =>
    sources.find(({ location }) => location === written.split(/[/\\]/).at(-1));
  return imported(await WsdlDefinitions.read(sources, byName));
}

function imported(definitions: WsdlDefinitions, from?: string): ImportedWsdl {
  const warnings = definitions.missing.map(({ location, cause }) =>
    cause ? message('wsdl.importFailed', { location, cause }) : message('wsdl.importMissing', { location })
  );
  const ports = portsOf(definitions).filter(({ operations }) => operations.length > 0);
  if (ports.length === 0) fail('wsdl.noOperations', { cause: warnings[0] ?? '' });
  return {
    listing: {
      ports: ports.map((port) => ({
        ...port,
        operations: port.operations.map(({ name, about }) => ({ name, about }))
      })),
      warnings
    },
    draft(port, index) {
      const operation = ports[port].operations[index];
      return { request: draftRequest(ports[port], operation, from), extract: draftExtract(operation) };
    }
  };
}
