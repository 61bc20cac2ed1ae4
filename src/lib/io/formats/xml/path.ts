import { compilePath, type CompiledPath, type PathNode } from '../path';
import type { XmlDocument, XmlElement } from './read';

/** A document, an element, or an attribute as a path finds it. */
export type XmlNode = XmlDocument | XmlElement | (PathNode & { text: string; parent: XmlElement });

export interface XmlPath extends CompiledPath {
  select(from: PathNode, document: PathNode): XmlNode[];
}

/** A path for code that knows its document to be XML. */
export function xmlPath(source: string, options?: { ignoreCase?: boolean }): XmlPath {
  return compilePath(source, options) as XmlPath;
}
