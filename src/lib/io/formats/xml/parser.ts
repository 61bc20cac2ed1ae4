import { SaxesParser } from 'saxes';
import { excerpt, message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { IncompleteError, MAX_DEPTH } from '../content';
import { NO_ATTRIBUTES } from '../path';
import type { XmlAttributes } from './element';

export interface XmlHandler {
  open?(name: string, attributes: XmlAttributes): void;
  /** Text or CDATA, with references decoded. One run of text may come in several calls. */
  text?(text: string): void;
  close?(): void;
}

export interface XmlParser {
  write(text: string): void;
  /** Throws an `IncompleteError` if the document has not ended. */
  end(): void;
  /** How many characters it has read, from the first `<`. In a handler for a tag, that tag is the last of them. */
  position(): number;
}

/** An `&` that starts none of XML's own references, as far as the text goes. */
const DOUBTFUL_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/g;
const UNFINISHED_REFERENCE = /^(#\d*|#x[\da-fA-F]*|[a-z]{0,4})$/;
const BAD_REFERENCE = 'An & starts no known reference; write it as &amp;';

/** Parses XML piece by piece. It refuses what is not well formed, declares entities, or is nested too deep. */
export function xmlParser(handler: XmlHandler = {}): XmlParser {
  const parser = new SaxesParser({ xmlns: false, defaultXMLVersion: '1.0', forceXMLVersion: true });
  let [started, ending, hasAttributes] = [false, false, false];
  let [depth, lastClosed] = [0, ''];
  let [piece, pieceEnd] = ['', 0];
  /** Where the last doubtful `&` stands. */
  let ampersand = { line: 0, column: 0 };

  parser.on('doctype', (doctype) => doctype.includes('<!ENTITY') && fail('xml.entities'));
  parser.on('attribute', () => (hasAttributes = true));
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_DEPTH) fail('xml.tooDeep', { limit: MAX_DEPTH });
    handler.open?.(name, hasAttributes ? attributes : NO_ATTRIBUTES);
    hasAttributes = false;
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    lastClosed = name;
    handler.close?.();
  });
  const onText = (text: string): void => void (depth > 0 && handler.text?.(text));
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('error', (error) => {
    const { line, column } = parser;
    if (ending) throw new IncompleteError(message('xml.cutOff', { line, column: column + 1 }));
    const detail = error.message.replace(/^\d+:\d+: |\.$/g, '');
    if (/^undefined entity|entity name$/.test(detail)) fail('xml.malformed', { ...ampersand, detail: BAD_REFERENCE });
    if (detail !== 'unexpected close tag') fail('xml.malformed', { line, column, detail: excerpt(detail) });
    const at = parser.position - (pieceEnd - piece.length) - 1;
    const tagStart = Math.max(1, column - (at - piece.lastIndexOf('<', at)));
    fail('xml.malformed', { line, column: tagStart, detail: excerpt(`Missing end tag for element ${lastClosed}`) });
  });

  function feed(text: string): void {
    [piece, pieceEnd] = [text, pieceEnd + text.length];
    parser.write(text);
    // saxes takes all up to the next semicolon for a reference's name, and so would report `R&D` as a document cut off.
    const { entity } = parser as unknown as { entity: string };
    if (!UNFINISHED_REFERENCE.test(entity)) fail('xml.malformed', { ...ampersand, detail: BAD_REFERENCE });
  }

  /** XML allows nothing before its declaration, but services do put blank lines there. */
  function withoutLeadingSpace(text: string): string {
    const rest = text.trimStart();
    parser.line += text.slice(0, text.length - rest.length).split('\n').length - 1;
    started = rest !== '';
    return !started || rest.startsWith('<') ? rest : fail('xml.notXml', { text: excerpt(rest) });
  }

  return {
    write(given) {
      const text = started ? given : withoutLeadingSpace(given);
      let from = 0;
      for (const { index } of text.includes('&') ? text.matchAll(DOUBTFUL_AMPERSAND) : []) {
        feed(text.slice(from, (from = index + 1)));
        ampersand = { line: parser.line, column: parser.column };
      }
      if (from < text.length) feed(text.slice(from));
    },
    end() {
      if (!started) throw new IncompleteError(message('xml.empty'));
      ending = true;
      parser.close();
    },
    position: () => parser.position
  };
}
