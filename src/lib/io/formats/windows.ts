import { fail } from '$lib/core/error';
import { unpacked } from './archive';
import { MAX_LOADED_BYTES, MAX_LOADED_MEGABYTES, type Bytes, type ReadContext } from './bytes';
import { ReadAgain, textChunks, type Content } from './content';
import type { DocumentFormat, DocumentReader, TreeBuilder } from './document';
import { FORMATS } from './index';
import { parsedOnce } from './parsed';
import type { PathNode } from './path';

/** In characters. The nodes of one window die young, and the work on them takes a few milliseconds. */
const WINDOW_SIZE = 128 * 1024;
const SMALL_WINDOWS = 8;
/** Each window searches the nodes that were kept again, so windows grow by this many characters for each of those. */
const SIZE_PER_KEPT_NODE = 16;
/** A reader that keeps more is as good as reading the document whole. */
const MAX_KEPT_NODES = 2_000_000;

/**
 * A document's tree at one moment of its reading: the nodes that are open, those that are new since the last window,
 * and those that were kept. A node that is not open is whole, unless it was open in an earlier window.
 */
export interface DocumentWindow {
  top: PathNode;
  /** The nodes that start here or later are new. */
  from: number;
  /** The nodes that go on in the next window. Each is longer than a window, as the root and a long list are. */
  open: readonly PathNode[];
  /** Whether the document has ended, and was well formed. */
  last: boolean;
  /** Keeps a node for the next window, with its ancestors and all that it holds. */
  keep(node: PathNode): void;
  /** For a reader that cannot go on by windows. Throws `ReadAgain`, and from then on the document is one window. */
  needWhole(): never;
}

export interface WindowOptions {
  /** Reads to check the document, and so leaves its references and its order as they are written. */
  asWritten?: boolean;
  windowSize?: number;
}

/** A dynamic import is slow even once its module has loaded, and a loop reads a document in each turn. */
const readers: Partial<Record<DocumentFormat, DocumentReader>> = {};
const onlyWhole = new WeakSet<Bytes>();

/** Reads a document once, and drops what its reader does not keep. It may throw `ReadAgain`. */
export async function* windowsOf(
  given: Content,
  format: DocumentFormat,
  context: ReadContext,
  { asWritten = false, windowSize = WINDOW_SIZE }: WindowOptions = {}
): AsyncGenerator<DocumentWindow> {
  const content = await unpacked(given, context);
  const { bytes } = content;
  const newBuilder = async (): Promise<TreeBuilder> =>
    (readers[format] ??= await FORMATS[format].reader()).treeBuilder(content, context);
  const needWhole = (): never => {
    checkCanHold(bytes);
    onlyWhole.add(bytes);
    throw new ReadAgain();
  };
  const lastWindow = (top: PathNode, from: number): DocumentWindow => ({
    top,
    from,
    open: [],
    last: true,
    keep: () => {},
    needWhole
  });

  const small = isSmall(content, windowSize);
  if (small || (onlyWhole.has(bytes) && !asWritten)) {
    const parse = async (): Promise<{ written: PathNode; resolved(): PathNode }> => {
      const builder = await newBuilder();
      for await (const text of textChunks({ bytes, encoding: builder.encoding }, context)) await builder.write(text);
      const written = await builder.end();
      let resolved: PathNode | undefined;
      return { written, resolved: () => (resolved ??= builder.resolve?.(written) ?? written) };
    };
    const tree = await (small ? parsedOnce(content, `${format} ${content.encoding}`, parse) : parse());
    yield lastWindow(asWritten ? tree.written : tree.resolved(), 0);
    return;
  }

  const builder = await newBuilder();
  /** The `start` of the first node that no window has shown, and of the first that opened after the last window. */
  let [from, opened] = [0, 1];
  let left = windowSize;
  for await (const text of textChunks({ bytes, encoding: builder.encoding }, context)) {
    for (let at = 0; at < text.length;) {
      const piece = text.slice(at, (at += left));
      await builder.write(piece);
      left -= piece.length;
      if (left > 0) continue;
      left = windowSize;
      const top = builder.top();
      if (!top) continue;

      // A node that is open for the first time is most likely a record. It stays out of sight, to be seen whole.
      const all = builder.open();
      const to = Math.min(builder.next(), ...all.map(({ start }) => start).filter((start) => start >= opened));
      if (!builder.show(to) && !asWritten) needWhole();
      const open = all.filter(({ start }) => start < to);
      const hidden = open.map(({ children = [] }) =>
        children.splice(children.findLastIndex(({ start }) => start < to) + 1)
      );
      const kept = new Set<PathNode>();
      yield { top, from, open, last: false, keep: (node) => void kept.add(node), needWhole };
      const size = prune(open, kept);
      if (size > MAX_KEPT_NODES) checkCanHold(bytes);
      left = Math.max(windowSize, (size * SIZE_PER_KEPT_NODE * windowSize) / WINDOW_SIZE) | 0;
      open.forEach((node, index) => hidden[index].forEach((child) => node.children!.push(child)));
      [from, opened] = [to, builder.next()];
    }
  }
  const top = await builder.end();
  if (!builder.show(builder.next()) && !asWritten) needWhole();
  yield lastWindow(top, from);
}

/** A small document is read as one window, and its readers share one parse. */
export function isSmall({ bytes }: Content, windowSize = WINDOW_SIZE): boolean {
  return bytes.length <= windowSize * SMALL_WINDOWS;
}

function checkCanHold({ length }: Bytes): void {
  if (length > MAX_LOADED_BYTES) fail('document.onlyWhole', { limit: MAX_LOADED_MEGABYTES });
}

/** Drops each child of an open node that neither is nor holds a kept one. Gives the number of nodes that are left. */
function prune(open: readonly PathNode[], kept: ReadonlySet<PathNode>): number {
  const needed = new Set(open);
  for (const node of kept) for (let at: PathNode | null = node; at && !needed.has(at); at = at.parent) needed.add(at);
  const isKeptWhole = (node: PathNode | null): boolean => node !== null && (kept.has(node) || isKeptWhole(node.parent));
  for (const node of open) {
    const { children = [] } = node;
    if (isKeptWhole(node)) continue;
    let length = 0;
    for (const child of children) if (needed.has(child)) children[length++] = child;
    children.length = length;
  }
  return open.length > 0 ? sizeOf(open[0]) : 0;
}

function sizeOf({ children }: PathNode): number {
  return children?.reduce((size, child) => size + sizeOf(child), 1) ?? 1;
}
