import { localName } from '../formats/path';
import { requireEnvelope } from '../formats/soap/fault';
import { escapeXml } from '../formats/template';
import { xmlParser } from '../formats/xml/parser';
import { base64 } from '$lib/core/base64';
import { fail } from '$lib/core/error';
import { utf8 } from './secrets/mask';

const OASIS = 'http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-';
const WSSE = `xmlns:wsse="${OASIS}wssecurity-secext-1.0.xsd"`;
const WSU = `xmlns:wsu="${OASIS}wssecurity-utility-1.0.xsd"`;
const LIFETIME_MS = 5 * 60_000;

interface Security {
  user: string;
  digest: boolean;
  timestamp?: boolean;
}

/** An element, and where it lies in the text. `inside` is just after its opening tag. */
interface Span {
  name: string;
  attributes: string[];
  start: number;
  inside: number;
  end: number;
  children: Span[];
}

/**
 * The envelope with a UsernameToken, and a Timestamp if that is asked for. Servers refuse a second Security header,
 * so they go into the envelope's own if it has one, in place of their namesakes. The rest stays as written.
 */
export async function withSecurity(
  envelope: Uint8Array,
  security: Security,
  password: string,
  now: number
): Promise<Uint8Array<ArrayBuffer>> {
  const text = new TextDecoder().decode(envelope).trimStart();
  const root = spansOf(text);
  requireEnvelope(root.name);
  const first = root.children[0] ?? fail('secret.needsEnvelope');
  const header = localName(first.name) === 'Header' ? first : undefined;
  const own = header?.children.find(isForReceiver);
  const written = (name: string): Span[] => own?.children.filter((child) => localName(child.name) === name) ?? [];
  const stale = [...written('UsernameToken'), ...(security.timestamp ? written('Timestamp') : [])];
  const [stamp, token] = [security.timestamp ? timestamp(now) : '', await usernameToken(security, password, now)];

  const splice = (from: number, to: number, put: string): Uint8Array<ArrayBuffer> =>
    utf8(text.slice(0, from) + put + text.slice(to));
  const refill = (span: Span, change: (content: string) => string): Uint8Array<ArrayBuffer> => {
    if (span.inside === span.end) return splice(span.end - 2, span.end, `>${change('')}</${span.name}>`);
    const closing = text.lastIndexOf('</', span.end - 1);
    return splice(span.inside, closing, change(text.slice(span.inside, closing)));
  };
  if (own) {
    const kept = own.children.filter((child) => !stale.includes(child));
    return refill(own, () => stamp + kept.map(({ start, end }) => text.slice(start, end)).join('') + token);
  }
  const entry = `<wsse:Security ${WSSE}>${stamp}${token}</wsse:Security>`;
  if (header) return refill(header, (content) => content + entry);
  const name = root.name.replace(/Envelope$/, 'Header');
  return splice(first.start, first.start, `<${name}>${entry}</${name}>`);
}

/** A Security header with an actor or a role is meant for an intermediary. */
function isForReceiver({ name, attributes }: Span): boolean {
  return localName(name) === 'Security' && !attributes.some((each) => /^(actor|role)$/.test(localName(each)));
}

function timestamp(now: number): string {
  const [created, expires] = [now, now + LIFETIME_MS].map((time) => new Date(time).toISOString());
  return `<wsu:Timestamp ${WSU}><wsu:Created>${created}</wsu:Created><wsu:Expires>${expires}</wsu:Expires></wsu:Timestamp>`;
}

/** Each one has a nonce of its own, because servers refuse one that they have seen. */
async function usernameToken({ user, digest }: Security, password: string, now: number): Promise<string> {
  const nonce = crypto.getRandomValues(new Uint8Array(16));
  const created = new Date(now).toISOString();
  const proof = digest
    ? base64(new Uint8Array(await crypto.subtle.digest('SHA-1', Uint8Array.of(...nonce, ...utf8(created + password)))))
    : escapeXml(password);
  return [
    `<wsse:UsernameToken ${WSSE} ${WSU}><wsse:Username>${escapeXml(user)}</wsse:Username>`,
    `<wsse:Password Type="${OASIS}username-token-profile-1.0#Password${digest ? 'Digest' : 'Text'}">${proof}</wsse:Password>`,
    `<wsse:Nonce EncodingType="${OASIS}soap-message-security-1.0#Base64Binary">${base64(nonce)}</wsse:Nonce>`,
    `<wsu:Created>${created}</wsu:Created></wsse:UsernameToken>`
  ].join('');
}

/** The document's root. */
function spansOf(text: string): Span {
  const roots: Span[] = [];
  const open: Span[] = [];
  const parser = xmlParser({
    open(name, attributes) {
      const inside = parser.position();
      const start = text.lastIndexOf('<', inside - 1);
      const span = { name, attributes: Object.keys(attributes), start, inside, end: inside, children: [] };
      (open.at(-1)?.children ?? roots).push(span);
      open.push(span);
    },
    close: () => void (open.pop()!.end = parser.position())
  });
  parser.write(text);
  parser.end();
  return roots[0];
}
