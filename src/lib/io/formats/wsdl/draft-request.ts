import type { ScalarType } from '$lib/core/values/value';
import { SOAP_NAMESPACES } from '../soap/envelope';
import { escapeXml, NILLABLE_MARK, OPTIONAL_MARK } from '../template';
import { SOAP_ENCODING, XSD, type QName } from './names';
import type { Operation, Port } from './operations';
import { blank, type SchemaElement } from './shape';

const XSI = `${XSD}-instance`;
const USUAL_PREFIXES: Record<string, string | undefined> = { [XSD]: 'xsd', [XSI]: 'xsi', [SOAP_ENCODING]: 'soapenc' };
const FIRST_VALUES: Record<ScalarType, string> = {
  text: '""',
  integer: '0',
  decimal: '0',
  boolean: 'false',
  date: 'today()',
  datetime: 'today()'
};

/** The keys of a request cell, as a notebook holds them. */
export interface RequestDraft {
  url: string;
  soap: { action: string };
  params: Record<string, { in: 'body'; type: ScalarType; value: string; optional?: true }>;
  body: string;
}

/** `from` is the WSDL's own address, where it had one. */
export function draftRequest(port: Port, operation: Operation, from?: string): RequestDraft {
  const { header, body, encoded } = operation.input();
  const soap = SOAP_NAMESPACES[port.version];
  const prefixes = new Map([[soap, 'soap']]);
  const params: RequestDraft['params'] = {};
  let own = 0;

  const written = ({ namespace, local }: QName): string => {
    if (namespace === '') return escapeXml(local);
    if (!prefixes.has(namespace)) prefixes.set(namespace, USUAL_PREFIXES[namespace] ?? `m${own++ > 0 ? own : ''}`);
    return `${prefixes.get(namespace)}:${escapeXml(local)}`;
  };
  const placeholder = ({ local, type = 'text', example }: SchemaElement, optional: boolean): string => {
    const name = identifierFor(local, params);
    const value = optional ? 'null' : example === undefined ? FIRST_VALUES[type] : JSON.stringify(example);
    params[name] = { in: 'body', type, value, ...(optional && { optional }) };
    return `{{${name}}}`;
  };
  const encoding = ({ typeName, arrayOf }: SchemaElement, depth: number): [QName, string][] => {
    const pairs: [QName, string][] = [];
    const style = port.version === '1.1' ? SOAP_ENCODING : 'http://www.w3.org/2003/05/soap-encoding';
    if (depth === 1) pairs.push([{ namespace: soap, local: 'encodingStyle' }, style]);
    if (typeName) pairs.push([{ namespace: XSI, local: 'type' }, written(typeName)]);
    if (arrayOf) pairs.push([{ namespace: SOAP_ENCODING, local: 'arrayType' }, `${written(arrayOf)}[]`]);
    return pairs;
  };
  // All that lies in an optional or nillable element is optional, so that no made-up zero is sent unasked.
  const lines = (shape: SchemaElement, depth: number, inOptional: boolean): string[] => {
    const optional = inOptional || shape.optional;
    const name = written(shape);
    const attributes = [
      ...(encoded ? encoding(shape, depth) : []),
      ...shape.attributes.map((each): [QName, string] => [each, placeholder(each, optional || each.optional)])
    ];
    const tag = name + attributes.map(([key, value]) => ` ${written(key)}="${value}"`).join('');
    // An element that may be left out is, in preference to a nil one.
    const nil = shape.nillable && !shape.optional ? NILLABLE_MARK : '';
    const mayBeEmpty = optional || nil !== '';
    if (shape.type) return [`${nil}<${tag}>${placeholder(shape, mayBeEmpty)}</${name}>`];
    const inner = shape.children.flatMap((child) => lines(child, depth + 1, mayBeEmpty)).map(indented);
    if (inner.length === 0 && attributes.length === 0 && optional && !nil) return [];
    const opening = `${nil || (optional ? OPTIONAL_MARK : '')}<${tag}>`;
    return inner.length === 0 ? [`${opening}</${name}>`] : [opening, ...inner, `</${name}>`];
  };

  const sections = [
    ...(header.length > 0 ? [{ ...blank({ namespace: soap, local: 'Header' }), children: header }] : []),
    { ...blank({ namespace: soap, local: 'Body' }), children: body }
  ].flatMap((section) => lines(section, 0, false));
  const declarations = [...prefixes].map(([namespace, prefix]) => `xmlns:${prefix}="${escapeXml(namespace)}"`);
  return {
    url: addressOf(port.address, from),
    soap: { action: operation.action },
    params,
    body: [`<soap:Envelope ${declarations.join('\n    ')}>`, ...sections.map(indented), '</soap:Envelope>\n'].join('\n')
  };
}

/** An identifier made from an XML name, that `taken` does not have. */
export function identifierFor(local: string, taken: object): string {
  const base = local
    .replace(/[^\p{L}\d_]/gu, '_')
    .replace(/^(?=\d|$)/, '_')
    .slice(0, 90);
  let name = base;
  for (let count = 2; name in taken; count++) name = `${base}_${count}`;
  return name;
}

/** A WSDL often names the address behind its gateway, without the s. */
export function secured(address: string, from: string | undefined): string {
  const url = new URL(address, from);
  if (url.protocol === 'http:' && from && new URL(from).protocol === 'https:') url.protocol = 'https:';
  return url.href;
}

function addressOf(address: string, from: string | undefined): string {
  return /^https?:/i.test(address) && URL.canParse(address) ? secured(address, from) : (from?.split('?')[0] ?? '');
}

function indented(line: string): string {
  return `  ${line}`;
}
