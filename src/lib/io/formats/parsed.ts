import type { Bytes } from './bytes';
import type { Content } from './content';

/** The trees of this many bytes of documents are kept, the latest ones. A tree is about ten times its document's size. */
const KEPT_BYTES = 8 * 1024 * 1024;

// A request reads its reply to check it, the extract after it reads the same bytes, and the editor does at each edit.
const trees = new WeakMap<Bytes, { reading: string; tree: unknown }>();
const recent: { bytes: WeakRef<Bytes>; length: number }[] = [];
let keptBytes = 0;

/** Shares one parse of a small document between its readers. `reading` names the format and encoding. */
export async function parsedOnce<Tree>({ bytes }: Content, reading: string, parse: () => Promise<Tree>): Promise<Tree> {
  const known = trees.get(bytes);
  if (known?.reading === reading) return known.tree as Tree;
  const tree = await parse();
  trees.set(bytes, { reading, tree });
  recent.push({ bytes: new WeakRef(bytes), length: bytes.length });
  for (keptBytes += bytes.length; keptBytes > KEPT_BYTES; keptBytes -= recent.shift()!.length) {
    const oldest = recent[0].bytes.deref();
    if (oldest) trees.delete(oldest);
  }
  return tree;
}

/** For a run, which keeps its replies. Trees that outlive their use double the cost of garbage collection. */
export function forgetParsed({ bytes, more = [] }: Content): void {
  for (const page of [bytes, ...more]) trees.delete(page);
}
