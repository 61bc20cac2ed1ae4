import { excerpt } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { MAX_DEPTH } from '../content';
import { localName } from '../path';
import { XmlElement } from '../xml/element';

/** A value is copied to each place that refers to it, so a small reply could otherwise fill the memory. */
const MAX_GROWTH = 50;
const MIN_LIMIT = 100_000;

/**
 * SOAP encoding may write a value once, under an id, and refer to it with an empty element. This gives the envelope's
 * document with each value in the places that refer to it.
 */
export function withReferencesResolved(document: XmlElement): XmlElement {
  const [root] = document.children;
  const all = [root];
  for (const element of all) for (const child of element.children) all.push(child);
  const byId = new Map(all.map((element) => [attributeOf(element, 'id'), element]));
  const targets = new Map<XmlElement, XmlElement | undefined>();
  for (const element of all) {
    const id = referenceOf(element);
    if (id !== undefined) targets.set(element, byId.get(id));
  }
  const referred = new Set(targets.values());
  const encoded = all.some((element) => attributeOf(element, 'encodingStyle') !== undefined);
  if (!encoded && ![...referred].some(Boolean)) return document;
  const underOwnName = new Set<XmlElement>();
  for (const [element, target] of targets) {
    if (!target) fail('soap.noTarget', { name: element.name, id: excerpt(referenceOf(element)!) });
    if (localName(target.name) === localName(element.name)) underOwnName.add(target);
  }
  // Such a value stays where it was written too, for a path that names it there, unless a copy bears that name.
  const standsAlone = (element: XmlElement): boolean => referred.has(element) && element.parent?.parent === root;

  const limit = Math.max(MIN_LIMIT, all.length * MAX_GROWTH);
  const open = new Set<XmlElement>();
  let count = 0;
  const copy = (element: XmlElement, parent: XmlElement, depth: number): void => {
    if (count > limit || depth > MAX_DEPTH) fail('soap.tangled');
    const value = targets.get(element) ?? element;
    const made = new XmlElement(element.name, { ...value.attributes, ...element.attributes }, parent, ++count);
    made.lead = value.lead;
    if (standsAlone(element)) made.copiedElsewhere = true;
    // A reference back to what holds it, such as an order's to its customer, gives only that one's plain values.
    const circular = open.has(value);
    open.add(value);
    for (const child of value.children) {
      const moved = standsAlone(child) && underOwnName.has(child);
      if (!moved && (!circular || isPlain(targets.get(child) ?? child))) copy(child, made, depth + 1);
      made.append(child.tail);
    }
    if (!circular) open.delete(value);
  };
  const result = XmlElement.document();
  copy(root, result, 1);
  return result;
}

export function isReference(element: XmlElement): boolean {
  return referenceOf(element) !== undefined;
}

/** SOAP 1.1 writes `href="#id"`, and 1.2 `enc:ref="id"`. A link that has text of its own is data. */
function referenceOf(element: XmlElement): string | undefined {
  for (const name in element.attributes) {
    const value = element.attributes[name];
    const refers = name === 'href' ? value.startsWith('#') : name.endsWith(':ref');
    if (refers && isPlain(element) && element.text.trim() === '') return value.replace(/^#/, '');
  }
  return undefined;
}

function attributeOf({ attributes }: XmlElement, local: string): string | undefined {
  return Object.entries(attributes).find(([name]) => localName(name) === local)?.[1];
}

function isPlain({ children }: XmlElement): boolean {
  return children.length === 0;
}
