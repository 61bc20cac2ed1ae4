import { requireEnvelope } from '../formats/soap/envelope';
import { escapeXml } from '../formats/template';
import { childElements, localName, readXml } from '../formats/xml/read';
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
export function withSoapHeader(envelope: Uint8Array, entry: string): Uint8Array<ArrayBuffer> {
  const text = new TextDecoder().decode(envelope).trimStart();
  const document = readXml({ bytes: utf8(text), encoding: 'utf-8' });
  requireEnvelope(document);
  const [first] = childElements(document.root!);
  if (!first) fail('secret.needsEnvelope');
  const splice = (from: number, to: number, put: string): Uint8Array<ArrayBuffer> =>
    utf8(text.slice(0, from) + put + text.slice(to));

  if (localName(first.name) !== 'Header') {
    const name = document.root!.name.replace(/Envelope$/, 'Header');
    return splice(first.start, first.start, `<${name}>${entry}</${name}>`);
  }
  if (text.startsWith('/>', first.end - 2)) return splice(first.end - 2, first.end, `>${entry}</${first.name}>`);
  const closing = text.lastIndexOf('</', first.end - 1);
  return splice(closing, closing, entry);
}
