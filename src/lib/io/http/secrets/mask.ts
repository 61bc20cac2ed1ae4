import { MAX_LOADED_BYTES, MAX_LOADED_MEGABYTES } from '../../formats/bytes';
import { isBareCells, isOldExcel } from '../../formats/signatures';
import { base64 } from '$lib/core/base64';
import { fail } from '$lib/core/error';
import type { Secret } from './secret';

/** A shorter secret can occur in data by chance, so it is masked only where it stands as a word of its own. */
const UNMISTAKABLE_LENGTH = 8;
const WORD_START = '(?:(?<![A-Za-z0-9]|\\d[.,])|(?<=%[0-9A-Fa-f]{2}|\\\\[nrt]))';
const WORD_END = '(?![A-Za-z0-9]|[.,]\\d)';
export const STAR = 0x2a;
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

/** Gives one character for each byte, so a place in the text is a place in the bytes. */
export const bytewise = new TextDecoder('latin1');
const ALL_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const CODE_PAGES = ['windows-1251', 'windows-1252', 'koi8-r', 'ibm866'].map((name) =>
  new TextDecoder(name).decode(ALL_BYTES)
);

/** One expression for a token of a thousand characters is too large to compile, so a pattern is a chain of them. */
type Pattern = [first: RegExp, ...following: RegExp[]];
const LINK_LENGTH = 32;
const LINK_LOOKAHEAD = 6;
const PLAIN_GAP = '\\0?';
const BASE64_GAP = '[\\0\\r\\n]{0,2}';

/** How a zip and a gzip begin in Base64. */
export const PACKED_IN_BASE64 = /UEsDB|H4sI/;

const patterns = new WeakMap<Secret, Pattern[]>();

/** Finds secrets in what a service sends back: as they are, escaped for a URL, XML, JSON or CSV, and in Base64 or hex. */
export class Masker {
  /** The names of the secrets that it has found. */
  readonly found = new Set<string>();

  constructor(readonly secrets: readonly Secret[]) {}

  /** A reply's body, which may be an archive or hold some. */
  async body(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
    if (this.secrets.length === 0) return bytes;
    // The search takes the body as one text.
    if (bytes.length > MAX_LOADED_BYTES) fail('secret.replyTooLarge', { limit: MAX_LOADED_MEGABYTES });
    if (isPacked(bytes) || isBareCells(bytes) || isOldExcel(bytes))
      return (await import('./archives')).screenArchive(this, bytes);
    const holdsArchives = PACKED_IN_BASE64.test(bytewise.decode(bytes));
    return this.bytes(holdsArchives ? await (await import('./archives')).maskEncodedArchives(this, bytes) : bytes);
  }

  /** Stars take the place of each echo, byte for byte, so that the reply keeps its encoding. */
  bytes(bytes: Uint8Array<ArrayBuffer>, options?: { unmistakable: boolean }): Uint8Array<ArrayBuffer> {
    let masked = bytes;
    for (const [start, end] of this.search(bytewise.decode(bytes), options)) {
      if (masked === bytes) masked = new Uint8Array(bytes);
      for (let at = start; at < end; at++) masked[at] &&= STAR;
    }
    return masked;
  }

  /**
   * The places of the echoes in bytes that were decoded `bytewise`. `unmistakable` leaves out the short secrets, for
   * markup and binary data, in which they turn up by chance.
   */
  search(text: string, { unmistakable = false } = {}): [start: number, end: number][] {
    return this.secrets.flatMap((secret) => {
      if (unmistakable && secret.value.length < UNMISTAKABLE_LENGTH) return [];
      if (!patterns.has(secret)) patterns.set(secret, patternsOf(secret.value));
      const places = patterns.get(secret)!.flatMap((pattern) => [...matches(pattern, text)]);
      if (places.length > 0) this.found.add(secret.name);
      return places;
    });
  }

  text(text: string): string {
    return new TextDecoder().decode(this.bytes(utf8(text)));
  }
}

/** Whether the bytes begin as a zip or a gzip does. */
export function isPacked(bytes: Uint8Array): boolean {
  return [
    [0x50, 0x4b, 3, 4],
    [0x1f, 0x8b, 8]
  ].some((magic) => magic.every((byte, at) => bytes[at] === byte));
}

export function utf8(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(text);
}

function* matches([first, ...following]: Pattern, text: string): Generator<[start: number, end: number]> {
  for (const { index, 0: start } of text.matchAll(first)) {
    let end = index + start.length;
    const whole = following.every((link) => {
      link.lastIndex = end;
      return link.test(text) && (end = link.lastIndex);
    });
    if (whole) yield [index, end];
  }
}

function patternsOf(value: string): Pattern[] {
  const plain = [...value].map((character) => spellings(character));
  if (value.length < UNMISTAKABLE_LENGTH) {
    const encoded = inBase64(base64(utf8(value)).replace(/=+$/, '')).join(BASE64_GAP);
    return [[new RegExp(`${WORD_START}(?:${plain.join(PLAIN_GAP)}|${encoded})${WORD_END}`, 'g')]];
  }
  const inHex = [...utf8(value)].map((byte) => byte.toString(16).padStart(2, '0'));
  return [
    chain(plain, PLAIN_GAP, 'i'),
    chain(inHex, '', 'i'),
    ...base64Cores(value).map((core) => chain(inBase64(core), BASE64_GAP, ''))
  ];
}

/** Each link looks ahead into the next, so that it ends where the next can begin. */
function chain(parts: string[], gap: string, flags: string): Pattern {
  const link = (at: number): string => {
    const ahead = parts.slice(at + LINK_LENGTH, at + LINK_LENGTH + LINK_LOOKAHEAD);
    return parts.slice(at, at + LINK_LENGTH).join(gap) + (ahead.length > 0 ? `${gap}(?=${ahead.join(gap)})` : '');
  };
  const pattern: Pattern = [new RegExp(link(0), `g${flags}`)];
  for (let at = LINK_LENGTH; at < parts.length; at += LINK_LENGTH) pattern.push(new RegExp(link(at), `y${flags}`));
  return pattern;
}

/** Inside a longer Base64 text the value can start at three offsets. These are the characters that it alone decides. */
function base64Cores(value: string): string[] {
  const bytes = utf8(value);
  return [0, 1, 2].map((offset) =>
    base64(Uint8Array.of(...new Uint8Array(offset), ...bytes)).slice(
      Math.ceil((offset * 4) / 3),
      Math.floor(((offset + bytes.length) * 4) / 3)
    )
  );
}

function inBase64(text: string): string[] {
  const urlSafe: Record<string, string> = { '+': '-', '/': '_' };
  return [...text].map((each) => (urlSafe[each] ? spellings(each, urlSafe[each]) : each));
}

/** A pattern for the ways to write one character, escaped once or several times over. */
function spellings(character: string, ...others: string[]): string {
  const code = character.codePointAt(0)!;
  const units = character.split('').map((unit) => unit.charCodeAt(0));
  const inPages = CODE_PAGES.map((page) => [page.indexOf(character)]).filter(([byte]) => byte > 0x7f);
  const encodings = [[...utf8(character)], ...inPages];
  const utf16 = units.flatMap((unit) => [unit & 0xff, unit >> 8]);
  const references = [`#0*${code}`, `#[xX]0*${hex(code, 1)}`, ...(ENTITIES[character] ? [ENTITIES[character]] : [])];
  return `(?:${[
    `&(?:amp;)*(?:${references.join('|')});`,
    ...encodings.map((bytes) => bytes.map((byte) => `%(?:25)*${hex(byte, 2)}`).join('')),
    units.map((unit) => `\\\\{1,2}u${hex(unit, 4)}`).join(''),
    ...(character === '"' ? ['""'] : []),
    ...encodings.map((bytes) => ('"\\/\''.includes(character) ? '\\\\{0,3}' : '') + literal(bytes)),
    ...(code > 0xff ? [literal(utf16), literal(utf16.map((_, at) => utf16[at ^ 1]))] : []),
    ...(character === ' ' ? ['\\+'] : []),
    ...others
  ].join('|')})`;
}

function literal(bytes: number[]): string {
  const text = bytewise.decode(Uint8Array.from(bytes));
  return [...text].map((each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`).join('');
}

function hex(number: number, digits: number): string {
  const text = number.toString(16).padStart(digits, '0');
  return text.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}
