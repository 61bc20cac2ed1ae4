import type { X2jOptions } from 'fast-xml-parser';
import { decode, MAX_DEPTH, type LoadedContent } from '../content';
import { XmlElement } from './element';
import { checkedEncodingOf } from './encoding';
import { xmlParser } from './parser';

/** No XML name has this character. Before a name, it keeps one such as `constructor` from being refused or renamed. */
const MARK = '$';

const OPTIONS: X2jOptions = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: MARK,
  // The parser calls this twice for an empty element.
  transformTagName: (name) => (name.startsWith(MARK) ? name : MARK + name),
  parseTagValue: false,
  parseAttributeValue: false,
  trimValues: false,
  // Only with a list of names does it decode `&#252;`. Its types allow no list.
  htmlEntities: { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" } as unknown as boolean,
  processEntities: { maxTotalExpansions: Infinity, maxExpandedLength: Infinity },
  ignoreDeclaration: true,
  ignorePiTags: true,
  maxNestedTags: MAX_DEPTH,
  jPath: false
};

/** Text, or an element: its content under its marked name, and its attributes. */
interface Part {
  '#text'?: string;
  ':@'?: Record<string, string>;
  [name: `${typeof MARK}${string}`]: Part[];
}

/** Reads a small document whole, such as a WSDL or a schema. Gives the document, whose one child is the root. */
export async function readXmlTree(content: LoadedContent): Promise<XmlElement> {
  const text = decode(content.bytes, checkedEncodingOf(content));
  // fast-xml-parser reads on past mistakes. This check gives the same errors as the reading of rows does.
  const check = xmlParser();
  check.write(text);
  check.end();

  const { XMLParser } = await import('fast-xml-parser');
  let count = 0;
  const add = (parts: Part[], parent: XmlElement): XmlElement => {
    for (const part of parts) {
      const name = Object.keys(part).find((key): key is `$${string}` => key.startsWith(MARK));
      if (name) add(part[name], new XmlElement(name.slice(1), attributesOf(part), parent, ++count));
      else if (parent.parent) parent.append(part['#text'] ?? '');
    }
    return parent;
  };
  return add(new XMLParser(OPTIONS).parse(text), XmlElement.document());
}

function attributesOf(part: Part): Record<string, string> {
  return Object.fromEntries(Object.entries(part[':@'] ?? {}).map(([name, value]) => [name.slice(1), value]));
}
