import { localName } from '../formats/path';
import { requireEnvelope } from '../formats/soap/fault';
import { escapeXml } from '../formats/template';
import { base64 } from '$lib/core/base64';
import { fail } from '$lib/core/error';
import { utf8 } from './secrets/mask';

const OASIS = 'http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-';

/** A WS-Security UsernameToken header. Each one has a nonce of its own, because servers refuse one that they have seen. */
export async function usernameToken(user: string, password: string, digest: boolean, now: number): Promise<string> {
  const nonce = crypto.getRandomValues(new Uint8Array(16));
  const created = new Date(now).toISOString();
  const proof = digest
    ? base64(new Uint8Array(await crypto.subtle.digest('SHA-1', Uint8Array.of(...nonce, ...utf8(created + password)))))
    : escapeXml(password);
  return [
    `<wsse:Security xmlns:wsse="${OASIS}wssecurity-secext-1.0.xsd" xmlns:wsu="${OASIS}wssecurity-utility-1.0.xsd">`,
    `<wsse:UsernameToken><wsse:Username>${escapeXml(user)}</wsse:Username>`,
    `<wsse:Password Type="${OASIS}username-token-profile-1.0#Password${digest ? 'Digest' : 'Text'}">${proof}</wsse:Password>`,
    `<wsse:Nonce EncodingType="${OASIS}soap-message-security-1.0#Base64Binary">${base64(nonce)}</wsse:Nonce>`,
    `<wsu:Created>${created}</wsu:Created></wsse:UsernameToken></wsse:Security>`
  ].join('');
}

/** The envelope with one more entry in its Header, which is added if there is none. The rest stays as written. */
export async function withSoapHeader(envelope: Uint8Array, entry: string): Promise<Uint8Array<ArrayBuffer>> {
  const { xmlParser } = await import('../formats/xml/parser');
  const text = new TextDecoder().decode(envelope).trimStart();
  let [root, depth] = ['', 0];
  /** The envelope's first child, and where it lies in the text. */
  let first: { name: string; start: number; end?: number } | undefined;
  const parser = xmlParser({
    open(name) {
      if (++depth === 1) root = name;
      else first ??= { name, start: text.lastIndexOf('<', parser.position() - 1) };
    },
    close() {
      if (--depth === 1) first!.end ??= parser.position();
    }
  });
  parser.write(text);
  parser.end();
  requireEnvelope(root);
  const { name, start, end = start } = first ?? fail('secret.needsEnvelope');
  const splice = (from: number, to: number, put: string): Uint8Array<ArrayBuffer> =>
    utf8(text.slice(0, from) + put + text.slice(to));

  if (localName(name) !== 'Header') {
    const header = root.replace(/Envelope$/, 'Header');
    return splice(start, start, `<${header}>${entry}</${header}>`);
  }
  if (text.startsWith('/>', end - 2)) return splice(end - 2, end, `>${entry}</${name}>`);
  const closing = text.lastIndexOf('</', end - 1);
  return splice(closing, closing, entry);
}
