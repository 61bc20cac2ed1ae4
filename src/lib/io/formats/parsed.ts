import type { Content, LoadedContent } from './content';

const SMALL_BYTES = 1_000_000;

// A request reads its reply to judge it, the extract after it reads the same bytes, and the editor does at each edit.
const trees = new WeakMap<Uint8Array, { reading: string; tree: unknown }>();

/** Parses content once for as long as its bytes live. `reading` names the format and encoding. */
export function parsedOnce<Tree>({ bytes }: LoadedContent, reading: string, parse: () => Tree): Tree {
  if (trees.get(bytes)?.reading !== reading) trees.set(bytes, { reading, tree: parse() });
  return trees.get(bytes)!.tree as Tree;
}

/**
 * For a run, which keeps its replies. Trees that outlive their use make garbage collection twice as dear, and the
 * editor soon parses a small one again.
 */
export function forgetIfSmall({ bytes, more }: Content): void {
  if (bytes instanceof Uint8Array && bytes.length <= SMALL_BYTES && !more?.length) trees.delete(bytes);
}
