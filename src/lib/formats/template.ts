import { fail } from '$lib/model/error';

export const BODY_FORMATS = ['xml', 'json', 'form', 'text'] as const;
export type BodyFormat = (typeof BODY_FORMATS)[number];

/** A parameter's value as text, and whether JSON writes it without quotes. Null is empty text, or JSON's null. */
export interface Filling {
  text: string | null;
  bare: boolean;
}

export interface Template {
  names: string[];
  fill(valueOf: (name: string) => Filling): string;
}

type Escape = (filling: Filling, name: string) => string;

export const PLACEHOLDER = /\{\{\s*([\p{L}_][\p{L}\d_-]*)\s*\}\}/u;

/** Text with `{{NAME}}` placeholders. Each value is escaped for the very spot where it stands. */
export function template(source: string, format: BodyFormat | 'url'): Template {
  const pieces = source.split(PLACEHOLDER);
  const literals = pieces.filter((_, index) => index % 2 === 0);
  const names = pieces.filter((_, index) => index % 2 === 1);
  const escapes = names.map((name, index) => escapeAfter(literals.slice(0, index + 1).join('x'), format, name));
  return {
    names,
    fill: (valueOf) =>
      names.reduce((text, name, index) => text + escapes[index](valueOf(name), name) + literals[index + 1], literals[0])
  };
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"'\t\n\r]/g, (character) => XML_ESCAPES[character] ?? `&#${character.charCodeAt(0)};`);
}

export function escapeUrl(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

const XML_ESCAPES: Record<string, string | undefined> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const CLOSED_MARKUP = /<!\[CDATA\[[^]*?\]\]>|<!--[^]*?-->|<(?!!--|!\[)(?:"[^"]*"|'[^']*'|[^"'<>])*>/g;

function escapeAfter(before: string, format: BodyFormat | 'url', name: string): Escape {
  switch (format) {
    case 'text':
      return ({ text }) => text ?? '';
    case 'form':
      return inQuery;
    case 'url':
      return /[?#]/.test(before) ? inQuery : inPath;
    case 'json':
      return before.replace(/"(?:[^"\\]|\\[^])*"/g, '').includes('"') ? inJsonString : asJsonValue;
    case 'xml': {
      const open = before.replace(CLOSED_MARKUP, '').replace(/^[^<]*/, '');
      if (open.startsWith('<![CDATA[')) return (filling) => `]]>${inXml(filling, name)}<![CDATA[`;
      const inAttribute = !open.startsWith('<!') && /["']/.test(open.replace(/^(?:"[^"]*"|'[^']*'|[^"'])*/, ''));
      return open === '' || inAttribute ? inXml : fail('template.position', { name });
    }
  }
}

const inQuery: Escape = ({ text }) => escapeUrl(text ?? '');

const inPath: Escape = ({ text }, name) =>
  /^\.{0,2}$/.test(text ?? '') ? fail('template.path', { name, value: text ?? '' }) : escapeUrl(text ?? '');

const inJsonString: Escape = ({ text }) => JSON.stringify(text ?? '').slice(1, -1);

const asJsonValue: Escape = ({ text, bare }) => (bare && text !== null ? text : JSON.stringify(text));

const inXml: Escape = ({ text }, name) =>
  /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u.test(text ?? '')
    ? fail('template.xmlCharacter', { name })
    : escapeXml(text ?? '');
