import { fail } from '$lib/model/error';
import { childElements, localName, XmlElement, type XmlDocument } from './xml';

/** An attribute as a path finds it. */
class XmlAttribute {
  constructor(
    readonly text: string,
    readonly parent: XmlElement
  ) {}

  get start(): number {
    return this.parent.start;
  }
}

export type XmlNode = XmlDocument | XmlElement | XmlAttribute;

export interface XmlPath {
  source: string;
  /** Whether it starts at the top of the document, and so finds the same from every row. */
  absolute: boolean;
  /** The nodes, each once, in the order of the document. */
  select(from: XmlNode, document: XmlDocument): XmlNode[];
}

type Step = (node: XmlNode, found: XmlNode[]) => void;

const NAME = /^@?(\*|([\p{L}_][\p{L}\p{M}\d_.-]*:)?[\p{L}_][\p{L}\p{M}\d_.-]*)$/u;

export function isXmlPath(source: string): boolean {
  const parts = source.replace(/^\/\/?/, '').split(/\/\/?/);
  return parts.every((part) => part === '.' || part === '..' || NAME.test(part));
}

/** Compiles `a/b`, `//a`, `@a`, `..`, `.` and `*`. A name without a prefix matches any prefix. */
export function xmlPath(source: string, { ignoreCase = false } = {}): XmlPath {
  if (!isXmlPath(source)) fail('path.invalid', { path: source });
  const absolute = source.startsWith('/');
  const steps = (absolute ? source.slice(1) : source).split('/').map((part) => step(part, ignoreCase));
  // Only these two can reach one node along several ways.
  const converges = source.includes('..') || source.lastIndexOf('//') > 0;
  return {
    source,
    absolute,
    select(from, document) {
      let nodes = [absolute ? document : from];
      for (const each of steps) {
        const found: XmlNode[] = [];
        for (const node of nodes) each(node, found);
        nodes = converges && found.length > 1 ? [...new Set(found)] : found;
      }
      return source.includes('//') ? nodes.sort((a, b) => a.start - b.start) : nodes;
    }
  };
}

export function hasChildElements(node: XmlNode): boolean {
  return !(node instanceof XmlAttribute) && node.children.some((child) => child instanceof XmlElement);
}

function step(part: string, ignoreCase: boolean): Step {
  if (part === '') return selfAndDescendants;
  if (part === '.') return (node, found) => found.push(node);
  if (part === '..') return (node, found) => node.parent && found.push(node.parent);
  const matches = nameTest(part.replace('@', ''), ignoreCase);
  if (part.startsWith('@')) {
    return (node, found) => {
      if (!(node instanceof XmlElement)) return;
      for (const name in node.attributes) {
        if (matches(name) && !/^xmlns(:|$)/.test(name)) found.push(new XmlAttribute(node.attributes[name], node));
      }
    };
  }
  return (node, found) => {
    if (node instanceof XmlAttribute) return;
    for (const child of node.children) if (child instanceof XmlElement && matches(child.name)) found.push(child);
  };
}

function selfAndDescendants(node: XmlNode, found: XmlNode[]): void {
  found.push(node);
  if (!(node instanceof XmlAttribute)) for (const child of childElements(node)) selfAndDescendants(child, found);
}

function nameTest(wanted: string, ignoreCase: boolean): (name: string) => boolean {
  if (wanted === '*') return () => true;
  if (ignoreCase) {
    const matches = nameTest(wanted.toLowerCase(), false);
    return (name) => matches(name.toLowerCase());
  }
  return wanted.includes(':') ? (name) => name === wanted : (name) => localName(name) === wanted;
}
