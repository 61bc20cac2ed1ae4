import { isCollection, isNode, isScalar, isSeq, visit, type Document, type Node } from 'yaml';
import type { Path } from './document';
import { sameData } from '../same-data';

/** Sets a value, or with undefined removes it. The comments and layout of everything else stay. */
export function assign(document: Document, path: Path, value: unknown): void {
  if (value === undefined) {
    if (document.hasIn(path)) document.deleteIn(path);
    return;
  }
  const [old, parent] = [document.getIn(path, true), document.getIn(path.slice(0, -1), true)];
  const node = nodeOf(document, value);
  if (isNode(old)) {
    if (sameData(old, node)) return;
    Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore, spaceBefore: old.spaceBefore });
  }
  // A short form, such as `field: decimal`, gives way to a map.
  if (isScalar(parent)) document.deleteIn(path.slice(0, -1));
  // An empty collection can only be written inline, which says nothing of how a full one should be.
  if (isCollection(parent) && parent.items.length === 0) parent.flow = false;
  document.setIn(path, node);
}

export function nodeOf(document: Document, value: unknown): Node {
  const plain: unknown = JSON.parse(
    JSON.stringify(value, (_, part: unknown) => (typeof part === 'number' ? String(part) : part))
  );
  const node = document.createNode(plain) as Node;
  visit(node, { Collection: (_, each) => void (each.flow = isSeq(each) && each.items.every(isScalar)) });
  // Left to itself, the library writes several lines inside an inline map in a way that it cannot read.
  visit(node, {
    Scalar: (_, each) =>
      void (
        String(each.value).includes('\n') &&
        (each.type = /^\S/.test(String(each.value)) ? 'BLOCK_LITERAL' : 'QUOTE_DOUBLE')
      )
  });
  return node;
}

/** Text is never folded, so that an edit changes only its own lines. */
export function yamlText(document: Document): string {
  return document.toString({ lineWidth: 0 });
}
