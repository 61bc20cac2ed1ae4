import { parseXml, XmlDocumentType, XmlElement, XmlError, type XmlDocument } from '@rgrove/parse-xml';
import { excerpt, message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import { decode, previewText, IncompleteError, MAX_DEPTH, type Content, type LoadedContent } from '../content';
import { parsedOnce } from '../parsed';

export { localName } from '../path';
export { XmlElement, type XmlDocument };

/** The parser's words for something whose closing mark is nowhere in the rest of the text. */
const NEVER_CLOSED = /^(Unclosed (CDATA|comment|attribute|internal subset)|Unterminated processing|Missing end quote)/;

/** Reads a well-formed document. Names keep their prefixes, and all values stay text. */
export function readXml(content: LoadedContent): XmlDocument {
  const encoding = encodingOf(content);
  return parsedOnce(content, `xml ${encoding}`, () => parse(textOf(content, encoding)));
}

function textOf(content: LoadedContent, encoding: string | undefined): string {
  const page = pageTitle(previewText(content.bytes, 2000, encoding));
  if (page !== undefined) throw new IncompleteError(message('xml.html', { text: page }));
  const text = decode(content.bytes, encoding);
  // .NET often declares utf-16 over UTF-8 bytes, which decode without an error, to nonsense.
  if (encoding && /^\s*[^\s<]/.test(text) && /^\s*</.test(previewText(content.bytes, 300)))
    fail('bytes.wrongEncoding', { encoding });
  return text;
}

/** The encoding that the content's source names, else the one in its XML declaration. */
export function encodingOf({ bytes, encoding }: Content): string | undefined {
  return encoding ?? /^\s*<\?xml\s[^>]*encoding\s*=\s*["']([^"']+)["']/.exec(previewText(bytes, 300))?.[1];
}

/** For an HTML page, its title or first words; for anything else, undefined. */
export function pageTitle(start: string): string | undefined {
  if (!/^\s*(<\?xml[^>]*>\s*)?(<!--([^-]|-(?!->))*-->\s*)*<(!doctype\s+html|html)[\s>]/i.test(start)) return undefined;
  return excerpt(/<title[^>]*>([^<]+)/i.exec(start)?.[1] ?? start.replace(/<[^>]*>?/g, ' '));
}

export function childElements(parent: XmlElement | XmlDocument): XmlElement[] {
  return (parent.children as unknown[]).filter((child) => child instanceof XmlElement);
}

function parse(whole: string): XmlDocument {
  // XML allows nothing before its declaration, but services do put blank lines there.
  const text = whole.trimStart();
  if (text === '') throw new IncompleteError(message('xml.empty'));
  if (!text.startsWith('<')) fail('xml.notXml', { text: excerpt(text) });
  let document: XmlDocument;
  try {
    document = parseXml(text, { preserveDocumentType: true, includeOffsets: true });
  } catch (error) {
    if (error instanceof RangeError) fail('xml.tooDeep', { limit: MAX_DEPTH });
    throw error instanceof XmlError ? explain(error, text, whole.slice(0, -text.length)) : error;
  }
  if (document.children.some((node) => node instanceof XmlDocumentType && node.internalSubset?.includes('<!ENTITY'))) {
    fail('xml.entities');
  }
  checkDepth(document, 0);
  return document;
}

function explain(error: XmlError, text: string, skipped: string): LoadbookError {
  if (/^Named entity/.test(error.message) && text.includes('<!ENTITY'))
    return new LoadbookError(message('xml.entities'));
  const position = { line: error.line + skipped.split('\n').length - 1, column: error.column };
  const detail = error.message.split(' (line ')[0];
  return ranOut(error, text)
    ? new IncompleteError(message('xml.cutOff', position))
    : new LoadbookError(message('xml.malformed', { ...position, detail: excerpt(detail) }));
}

/** Whether the parser ran out of text, rather than into a mistake. */
function ranOut({ message: words, pos }: XmlError, text: string): boolean {
  if (words.startsWith('Extra content')) return false;
  if (NEVER_CLOSED.test(words)) return true;
  // The parser counts code points. It reports a missing end tag before any unfinished text, which may hold a `>`.
  let index = 0;
  for (let count = 0; count < pos; count++) index += (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
  if (words.startsWith('Missing end tag')) index = text.indexOf('<', index);
  return index < 0 || !text.includes('>', index);
}

function checkDepth(parent: XmlElement | XmlDocument, depth: number): void {
  if (depth > MAX_DEPTH) fail('xml.tooDeep', { limit: MAX_DEPTH });
  for (const child of parent.children) if (child instanceof XmlElement) checkDepth(child, depth + 1);
}
