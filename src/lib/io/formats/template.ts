import { fail } from '$lib/core/error';

export const BODY_FORMATS = ['xml', 'json', 'form', 'text'] as const;
export type BodyFormat = (typeof BODY_FORMATS)[number];

export const CONTENT_TYPES: Record<BodyFormat, string> = {
  xml: 'application/xml; charset=utf-8',
  json: 'application/json',
  form: 'application/x-www-form-urlencoded',
  text: 'text/plain; charset=utf-8'
};

/** A parameter's value as text, and whether JSON writes it without quotes. Null is empty text, or JSON's null. */
export interface Filling {
  text: string | null;
  bare: boolean;
  /** The text is already XML, made by Loadbook. */
  markup?: boolean;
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

interface Body {
  body?: string;
  bodyFormat?: BodyFormat;
  soap?: unknown;
  headers?: Record<string, string>;
}

/** The format that a cell names for its body, else the one that its content type or its first characters show. */
export function bodyFormatOf({ bodyFormat, soap, body = '', headers = {} }: Body): BodyFormat {
  if (bodyFormat) return bodyFormat;
  const contentType = Object.entries(headers).find(([name]) => name.toLowerCase() === 'content-type')?.[1] ?? '';
  if (soap || contentType.includes('xml')) return 'xml';
  if (contentType.includes('json')) return 'json';
  if (contentType.includes('urlencoded')) return 'form';
  if (/^\s*</.test(body)) return 'xml';
  if (/^\s*(\[|\{(?!\{))/.test(body)) return 'json';
  return /^[\w.%[\]-]+=\S*\s*$/.test(body) ? 'form' : 'text';
}

/** In an XML template it marks the next element as one that goes when nothing is left in it. */
export const OPTIONAL_MARK = '<!--optional-->';

/** Likewise for an element that then stays, with `xsi:nil`. */
export const NILLABLE_MARK = '<!--nillable-->';

const NIL = 'xsi:nil="true"';
const XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';

/**
 * An XML template without the elements and attributes that hold nothing but one of these placeholders. A marked
 * element counts as empty when all that it holds is nil.
 */
export function withoutElements(source: string, names: readonly string[]): string {
  const placeholder = `\\{\\{\\s*(?:${names.join('|')})\\s*\\}\\}`;
  const nothing = `(?:\\s|${NILLABLE_MARK}<[^<>{]* ${NIL}/>)*`;
  const holding = (content: string): string => `<([^\\s<>/]+)(?:\\s[^<>{]*)?>${content}</\\1>`;
  const emptied = new RegExp(`${OPTIONAL_MARK}\\s*${holding(nothing)}`, 'g');
  const nillable = new RegExp(`${NILLABLE_MARK}\\s*<([^\\s<>/]+)(\\s[^<>]*)?>(?:${placeholder}|${nothing})</\\1>`, 'g');
  const withNils = (text: string): string =>
    text.replace(nillable, (_, name: string, attributes = '') => {
      const declaration = attributes.includes('xmlns:xsi=') ? '' : ` ${XSI}`;
      return `${NILLABLE_MARK}<${name}${attributes}${declaration} ${NIL}/>`;
    });

  const attribute = new RegExp(`\\s[^\\s<>="']+\\s*=\\s*(["'])${placeholder}\\1(?=[^<>]*>)`, 'g');
  let [before, after] = [
    '',
    withNils(source.replace(attribute, '')).replace(new RegExp(holding(placeholder), 'g'), '')
  ];
  while (after !== before) [before, after] = [after, withNils(after.replace(emptied, ''))];
  return after.replace(/\n[ \t]+(?=\n[ \t]*[\n<])/g, '');
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"'\t\n\r]/g, (character) => XML_ESCAPES[character] ?? `&#${character.charCodeAt(0)};`);
}

export function escapeUrl(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

/** The `$` that begins OData's options stays as it is, because some servers do not know `%24skip` for `$skip`. */
export function queryPair(name: string, value: string): string {
  return `${escapeUrl(name).replace(/^%24/, '$')}=${escapeUrl(value)}`;
}

/** The address with this query parameter in place of any of that name. The others stay exactly as they are written. */
export function withQuery(address: string, name: string, value: string): string {
  const url = new URL(address);
  const pairs = url.search.slice(1).split('&');
  const others = pairs.filter((pair) => pair !== '' && !new URLSearchParams(pair).has(name));
  url.search = [...others, queryPair(name, value)].join('&');
  return url.href;
}

/** A value as the text of an XML element. `name` says whose it is, should XML be unable to hold it. */
export function xmlText(text: string, name: string): string {
  return /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u.test(text)
    ? fail('template.xmlCharacter', { name })
    : escapeXml(text);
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

const inXml: Escape = ({ text, markup }, name) => (markup ? (text ?? '') : xmlText(text ?? '', name));
