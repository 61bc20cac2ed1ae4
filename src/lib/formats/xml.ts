import { parseXml, XmlDocumentType, XmlElement, XmlError, type XmlDocument } from '@rgrove/parse-xml';
import { excerpt, message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import { decode, glimpse, type Content } from './content';

export { XmlElement, type XmlDocument };

export const MAX_XML_DEPTH = 100;

/** What came is a page, nothing, or the beginning of a document. Asking again may bring the document. */
export class IncompleteXmlError extends LoadbookError {}

// A request reads its reply to judge it, and the extract after it reads the same bytes.
const parsed = new WeakMap<Uint8Array, { encoding: string | undefined; document: XmlDocument }>();

/** Reads a well-formed document. Names keep their prefixes, and all values stay text. */
export function readXml(content: Content): XmlDocument {
  const encoding = encodingOf(content);
  const known = parsed.get(content.bytes);
  if (known && known.encoding === encoding) return known.document;

  const page = pageTitle(glimpse(content.bytes, 2000, encoding));
  if (page !== undefined) throw new IncompleteXmlError(message('xml.html', { text: page }));
  const document = parse(decode(content.bytes, encoding).trimStart());
  parsed.set(content.bytes, { encoding, document });
  return document;
}

/** The encoding that the content's source names, else the one in its XML declaration. */
export function encodingOf({ bytes, encoding }: Content): string | undefined {
  return encoding ?? /^\s*<\?xml\s[^>]*encoding\s*=\s*["']([^"']+)/.exec(glimpse(bytes, 300))?.[1];
}

/** For an HTML page, its title or first words; for anything else, undefined. */
export function pageTitle(start: string): string | undefined {
  if (!/^\s*(<\?xml[^>]*>\s*)?(<!--([^-]|-(?!->))*-->\s*)*<(!doctype\s+html|html)[\s>]/i.test(start)) return undefined;
  return excerpt(/<title[^>]*>([^<]+)/i.exec(start)?.[1] ?? start.replace(/<[^>]*>?/g, ' '));
}

export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export function childElements(parent: XmlElement | XmlDocument): XmlElement[] {
  return (parent.children as unknown[]).filter((child) => child instanceof XmlElement);
}

function parse(text: string): XmlDocument {
  if (text === '') throw new IncompleteXmlError(message('xml.empty'));
  if (!text.startsWith('<')) fail('xml.notXml', { text: excerpt(text) });
  let document: XmlDocument;
  try {
    document = parseXml(text, { preserveDocumentType: true });
  } catch (error) {
    if (error instanceof RangeError) fail('xml.tooDeep', { limit: MAX_XML_DEPTH });
    throw error instanceof XmlError ? explain(error, text) : error;
  }
  if (document.children.some((node) => node instanceof XmlDocumentType && node.internalSubset?.includes('<!ENTITY'))) {
    fail('xml.entities');
  }
  checkDepth(document, 0);
  return document;
}

function explain(error: XmlError, text: string): LoadbookError {
  if (/^Named entity/.test(error.message) && text.includes('<!ENTITY'))
    return new LoadbookError(message('xml.entities'));
  const position = { line: error.line, column: error.column };
  const detail = error.message.split(' (line ')[0];
  const atEnd =
    !/^Extra content/.test(detail) && (/^Unclosed (CDATA|comment)/.test(detail) || !text.includes('>', error.pos));
  return atEnd
    ? new IncompleteXmlError(message('xml.cutOff', position))
    : new LoadbookError(message('xml.malformed', { ...position, detail: excerpt(detail) }));
}

function checkDepth(parent: XmlElement | XmlDocument, depth: number): void {
  if (depth > MAX_XML_DEPTH) fail('xml.tooDeep', { limit: MAX_XML_DEPTH });
  for (const child of parent.children) if (child instanceof XmlElement) checkDepth(child, depth + 1);
}
