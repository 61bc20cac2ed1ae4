import { WsdlDefinitions, type Importer, type Source } from '$lib/io/formats/wsdl/definitions';
import { draftExtract, type ExtractDraft } from '$lib/io/formats/wsdl/draft-extract';
import { draftRequest, secured, type RequestDraft } from '$lib/io/formats/wsdl/draft-request';
import { portsOf, type Port } from '$lib/io/formats/wsdl/operations';
import { checkLoadedSize } from '$lib/io/formats/bytes';
import { message, type Message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import type { Auth } from '$lib/io/http/auth';
import { guardedTransport } from '$lib/io/http/secrets/guarded';
import { callService } from '$lib/io/http/retry';
import { hasFixedOrigin } from '../calls/keys';
import { contentOf } from '../calls/exchange';
import type { Host } from '../host';

const POLICY = { attempts: 2, timeout: 30, repeatable: true };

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

/** `auth` goes only with the requests to the WSDL's own origin. */
export async function wsdlAt(url: string, host: Host, signal: AbortSignal, auth?: Auth): Promise<ImportedWsdl> {
  if (!hasFixedOrigin(url)) fail('request.badAddress');
  const { pacer } = host;
  const secrets = (await host.secrets?.()) ?? [];
  const fetched = new Map<string, Source>();
  const fetchSource = async (address: string): Promise<Source> => {
    const own = new URL(address).origin === new URL(url).origin;
    const guard = { auth: own ? auth : undefined, secrets, now: () => pacer.clock.now(), onEcho: () => undefined };
    const reply = await callService({ url: address, method: 'GET', headers: {} }, POLICY, {
      transport: guardedTransport(host.transport, guard),
      pacer,
      signal,
      wait: (ms) => pacer.clock.sleep(ms, signal),
      onRetry: () => undefined,
      inspect: () => undefined
    });
    return { ...contentOf(reply), location: reply.url ?? address };
  };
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
