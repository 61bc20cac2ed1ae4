import { textShape } from '$lib/core/values/text-shape';
import type { ReadContext } from './bytes';
import { withRereading, type Content } from './content';
import type { DocumentFormat } from './document';
import type { JsonNode } from './json/node';
import { attributesOf, hasElements, textOf, type PathNode } from './path';
import { isWhole } from './rows';
import { windowsOf, type DocumentWindow, type WindowOptions } from './windows';

/** The start of a document is kept as it is. */
const FIRST_NODES = 20_000;
/** Each kind keeps this many of its first nodes, and of those that repeat within their parent. */
const FIRST_OF_KIND = 3;
const MAX_SHAPES = 200;
/** A shape that no text has. */
const HOLDS_ELEMENTS = Infinity;
/** Keys may be data, such as ids. Past this many names under one kind, all others count as one kind. */
const MAX_NAMES = 500;
const MAX_KINDS = 20_000;
const MAX_NAMES_PAST_MAX_KINDS = 20;

/** A document with its long lists thinned out. A small one is whole. */
export interface Sample {
  top: PathNode;
  /** How many nodes of the whole document these stand for. They must be all the sample's nodes of their kinds. */
  countOf(nodes: readonly PathNode[]): number;
}

/** The nodes that have the same names all the way from the top. */
interface Kind {
  count: number;
  repeats: number;
  lastParent: number;
  shapes: Set<number>;
  children: Map<string, Kind>;
}

type Watcher = (window: DocumentWindow) => void;

/**
 * Reads a whole document, and keeps its start and each record that shows something new: a name, a repetition, or a
 * shape of value. `newWatcher` is called for each reading, and what it gives sees every window and may keep more.
 */
export function sampleOf(
  content: Content,
  format: DocumentFormat,
  context: ReadContext,
  { newWatcher, firstNodes = FIRST_NODES, ...options }: SampleOptions = {}
): Promise<Sample> {
  return withRereading(async () => {
    const [watch, sampler] = [newWatcher?.(), new Sampler(firstNodes)];
    let sample: Sample;
    for await (const window of windowsOf(content, format, context, options)) {
      watch?.(window);
      if (!isWhole(window)) sampler.take(window);
      sample = { top: window.top, countOf: (nodes) => sampler.countOf(nodes) };
    }
    return sample!;
  });
}

export interface SampleOptions extends WindowOptions {
  newWatcher?(): Watcher;
  firstNodes?: number;
}

class Sampler {
  readonly #top = newKind();
  readonly #kept: PathNode[] = [];
  #kinds = 0;
  #open: readonly PathNode[] = [];
  /** Those of the open nodes that hold no element yet. */
  #plain: readonly PathNode[] = [];

  constructor(readonly firstNodes: number) {}

  take({ top, from, open, keep }: DocumentWindow): void {
    const [wasOpen, wasPlain] = [this.#open, this.#plain];
    const visit = (node: PathNode, kind: Kind): void => {
      const isFresh = node.start >= from;
      if (!isFresh && !wasOpen.includes(node)) return;
      if (isFresh && node.attributes) for (const each of attributesOf(node)) visit(each, this.#kindIn(kind, each));
      const isEarly = isFresh && (countsAsEarly(node, kind) || node.start < this.firstNodes);
      // A long text has its shape only once it has ended.
      const isUnlike = (isFresh || wasPlain.includes(node)) && addsShape(node, kind);
      if (isEarly || isUnlike) this.#kept.push(node);
      if (node.children) for (const child of node.children) visit(child, this.#kindIn(kind, child));
    };
    visit(top, this.#top);
    [this.#open, this.#plain] = [open, open.filter((node) => !hasElements(node))];
    // To keep an open node would be to keep all that is still to come in it.
    for (const node of this.#kept) if (!open.includes(node)) keep(node);
  }

  countOf(nodes: readonly PathNode[]): number {
    if (this.#top.count === 0) return nodes.length;
    const kindOf = (node: PathNode): Kind => (node.parent ? this.#kindIn(kindOf(node.parent), node) : this.#top);
    return [...new Set(nodes.map(kindOf))].reduce((sum, { count }) => sum + count, 0);
  }

  #kindIn({ children }: Kind, node: PathNode): Kind {
    // No two sorts of node share a kind, and JSON's null is no row.
    const { type, item, kind } = node as PathNode & Partial<Pick<JsonNode, 'item' | 'kind'>>;
    const sort = type !== 'element' ? type : kind === 'null' ? kind : item ? 'item' : '';
    const named = sort ? `${sort}\0${node.name}` : node.name!;
    const known = children.get(named);
    if (known) return known;
    const isFull = children.size >= (this.#kinds < MAX_KINDS ? MAX_NAMES : MAX_NAMES_PAST_MAX_KINDS);
    const key = isFull ? `\0${sort}` : named;
    if (!children.has(key)) {
      children.set(key, newKind());
      this.#kinds++;
    }
    return children.get(key)!;
  }
}

/** Counts a node, and tells whether it is among the first of its kind, or the first that repeat. */
function countsAsEarly({ parent }: PathNode, kind: Kind): boolean {
  const repeats = kind.lastParent === parent?.start && ++kind.repeats <= FIRST_OF_KIND;
  kind.lastParent = parent?.start ?? -1;
  return ++kind.count <= FIRST_OF_KIND || repeats;
}

function addsShape(node: PathNode, { shapes }: Kind): boolean {
  const { size } = shapes;
  return size < MAX_SHAPES && shapes.add(hasElements(node) ? HOLDS_ELEMENTS : textShape(textOf(node))).size > size;
}

function newKind(): Kind {
  return { count: 0, repeats: 0, lastParent: -1, shapes: new Set(), children: new Map() };
}
