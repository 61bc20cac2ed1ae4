import { excerpt } from '$lib/messages/message';
import type { ReadContext } from './bytes';
import type { Content } from './content';
import { JsonNode } from './json/node';
import { elementsOf, hasElements, spellings, textOf, type CompiledPath, type PathNode } from './path';

export type DocumentFormat = 'xml' | 'json' | '1c';

/**
 * Builds the tree of a document from its text, piece by piece. The tree can be looked at and pruned between pieces.
 * It has no getters: V8 puts those of an object literal in its old generation, where they keep the whole tree alive.
 */
export interface TreeBuilder {
  /** What the format has found the content's encoding to be. */
  readonly encoding: string | undefined;
  /** JSON has none until its first token. */
  top(): PathNode | undefined;
  /** The `start` that the next node will get. */
  next(): number;
  write(text: string): void | Promise<void>;
  /** Gives the finished tree. */
  end(): PathNode | Promise<PathNode>;
  /** The nodes that have not ended yet. */
  open(): PathNode[];
  /** Says that the nodes which start before this go to a reader. False if only the whole tree can get them right. */
  show(start: number): boolean;
  /** The finished tree as paths see it, where that is not as it was written. */
  resolve?(top: PathNode): PathNode;
}

/** What the module of a document format exports. */
export interface DocumentReader {
  treeBuilder(content: Content, context: ReadContext): TreeBuilder;
}

/** What a path finds as rows. The top stands for the root of XML or the items of a JSON array, and a null is no row. */
export function rowsOf(top: PathNode, path: CompiledPath): PathNode[] {
  let nodes = path.select(top, top);
  if (nodes.includes(top)) nodes = nodes.flatMap((node) => (node === top ? itemsOf(top) : node));
  return top instanceof JsonNode ? nodes.filter((node) => (node as JsonNode).kind !== 'null') : nodes;
}

/** Finds by the path as written and, where that finds nothing, by the same in any letter case. */
export function rowFinder(source: string): (top: PathNode) => PathNode[] {
  const [exact, loose] = spellings(source);
  return (top) => {
    const nodes = rowsOf(top, exact);
    return nodes.length > 0 ? nodes : rowsOf(top, loose);
  };
}

/** The beginning of a document's text, and whether it is nothing but that text. */
export function wordsOf(top: PathNode): { words: string; bare: boolean } {
  if (top instanceof JsonNode) return { words: excerpt(jsonWords(top, []).join(' '), 200), bare: top.kind === 'text' };
  return { words: excerpt(textOf(top), 200), bare: !elementsOf(top).some(hasElements) };
}

function itemsOf(top: PathNode): PathNode[] {
  if (!(top instanceof JsonNode)) return elementsOf(top);
  return top.kind === 'array' ? top.children!.filter(({ item }) => !item) : [top];
}

function jsonWords(node: JsonNode, words: string[]): string[] {
  if (node.kind === 'text') words.push(node.parent ? `${node.name}: ${node.text}` : node.text);
  for (const child of elementsOf(node) as JsonNode[]) if (words.length < 20) jsonWords(child, words);
  return words;
}
