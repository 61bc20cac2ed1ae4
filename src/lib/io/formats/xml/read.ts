import type { Content } from '../content';
import type { TreeBuilder } from '../document';
import { isReference, withReferencesResolved } from '../soap/references';
import { localName, NO_ATTRIBUTES } from '../path';
import { XmlElement } from './element';
import { checkedEncodingOf } from './encoding';
import { xmlParser } from './parser';

export function treeBuilder(content: Content): TreeBuilder {
  const top = XmlElement.document();
  let current = top;
  /** The child of `current` that ended last. It may have been pruned, and then the text after it goes with it. */
  let previous: XmlElement | undefined;
  let next = 1;
  let [isEnvelope, hasReferences] = [false, false];
  const parser = xmlParser({
    open(name, attributes) {
      if (current === top) isEnvelope = localName(name) === 'Envelope';
      current = new XmlElement(name, attributes, current, next++);
      previous = undefined;
    },
    text(text) {
      if (previous) previous.tail += text;
      else current.lead += text;
    },
    close() {
      if (isEnvelope && !previous && current.attributes !== NO_ATTRIBUTES) hasReferences ||= isReference(current);
      previous = current;
      current = current.parent!;
    }
  });

  return {
    encoding: checkedEncodingOf(content),
    top: () => top,
    next: () => next,
    write: parser.write,
    end() {
      parser.end();
      return top;
    },
    open() {
      const nodes = [];
      for (let node: XmlElement | null = current; node; node = node.parent) nodes.unshift(node);
      return nodes;
    },
    // A reference may point to any place in the document.
    show: () => !hasReferences,
    resolve: () => (hasReferences ? withReferencesResolved(top) : top)
  };
}
