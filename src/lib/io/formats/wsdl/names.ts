import { localName } from '../path';
import type { XmlElement } from '../xml/element';

export const XSD = 'http://www.w3.org/2001/XMLSchema';
export const WSDL = 'http://schemas.xmlsoap.org/wsdl/';
export const SOAP_ENCODING = 'http://schemas.xmlsoap.org/soap/encoding/';

export interface QName {
  namespace: string;
  local: string;
}

/** A name such as `tns:Order`, by the prefixes in force at an element. */
export function nameAt(element: XmlElement, written: string): QName {
  const declaration = written.includes(':') ? `xmlns:${written.split(':')[0]}` : 'xmlns';
  let at: XmlElement | null = element;
  while (at && at.attributes[declaration] === undefined) at = at.parent;
  return { namespace: at?.attributes[declaration] ?? '', local: localName(written) };
}

export function namespaceOf(element: XmlElement): string {
  return nameAt(element, element.name).namespace;
}

/** The children with one of these local names. */
export function childrenNamed(parent: XmlElement | undefined, ...locals: string[]): XmlElement[] {
  return parent?.children.filter(({ name }) => locals.includes(localName(name))) ?? [];
}

export function childNamed(parent: XmlElement | undefined, ...locals: string[]): XmlElement | undefined {
  return childrenNamed(parent, ...locals)[0];
}
