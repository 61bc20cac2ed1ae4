import { excerpt } from '$lib/messages/message';
import type { LoadedContent } from './content';
import { JsonNode, readJson } from './json/read';
import { compilePath, elementsOf, hasElements, type CompiledPath, type PathNode } from './path';
import { withReferencesResolved } from './soap/references';
import { readXml } from './xml/read';

export type DocumentFormat = 'xml' | 'json';

/** An XML or JSON document, for the one path language. */
export interface DataDocument {
  top: PathNode;
  /** What a path finds as rows: a list, in which JSON's null is no row. */
  rows(path: CompiledPath): PathNode[];
}

export function readDataDocument(content: LoadedContent, format: DocumentFormat): DataDocument {
  if (format === 'xml') {
    const top = withReferencesResolved(readXml(content));
    return { top, rows: (path) => path.select(top, top).map((node) => (node === top ? top.root! : node)) };
  }
  const { top, items } = readJson(content);
  return {
    top,
    rows: (path) =>
      path
        .select(top, top)
        .flatMap((node): PathNode[] => (node === top ? items() : [node]))
        .filter((node) => !(node instanceof JsonNode && node.kind === 'null'))
  };
}

/** Finds by the path as written and, where that finds nothing, by the same in any letter case. */
export function rowFinder(source: string): (document: DataDocument) => PathNode[] {
  const [exact, loose] = spellings(source);
  return (document) => {
    const nodes = document.rows(exact);
    return nodes.length > 0 ? nodes : document.rows(loose);
  };
}

export function spellings(source: string): [exact: CompiledPath, loose: CompiledPath] {
  return [compilePath(source), compilePath(source, { ignoreCase: true })];
}

export function textOf(node: PathNode): string {
  // An element's own `text` builds a list of its children's, even of one.
  const only = node.children?.length === 1 && node.children[0].type === 'text' ? node.children[0] : node;
  return only.text?.trim() ?? '';
}

/** The beginning of a document's text, and whether it is nothing but that text. */
export function wordsOf({ top }: DataDocument): { words: string; bare: boolean } {
  if (top instanceof JsonNode) return { words: excerpt(jsonWords(top, []).join(' '), 200), bare: top.kind === 'text' };
  return { words: excerpt(textOf(top), 200), bare: !hasElements(elementsOf(top)[0]) };
}

function jsonWords(node: JsonNode, words: string[]): string[] {
  if (node.kind === 'text') words.push(node.parent ? `${node.name}: ${node.text}` : node.text);
  for (const child of node.children ?? []) if (words.length < 20) jsonWords(child, words);
  return words;
}
