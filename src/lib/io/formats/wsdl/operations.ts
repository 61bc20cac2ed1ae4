import { excerpt } from '$lib/messages/message';
import type { SoapVersion } from '../soap/envelope';
import type { XmlElement } from '../xml/element';
import type { Definition, WsdlDefinitions } from './definitions';
import { childNamed, childrenNamed, namespaceOf } from './names';
import { blank, Shaper, type SchemaElement } from './shape';

const VERSIONS: Record<string, SoapVersion | undefined> = {
  'http://schemas.xmlsoap.org/wsdl/soap/': '1.1',
  'http://schemas.xmlsoap.org/wsdl/soap12/': '1.2'
};

/** One way to reach a service: a SOAP version at an address. */
export interface Port {
  name: string;
  version: SoapVersion;
  /** As the WSDL writes it; empty where it has none. */
  address: string;
  operations: Operation[];
}

export interface Operation {
  name: string;
  about: string;
  action: string;
  input(): SoapMessage;
  output(): SoapMessage;
}

export interface SoapMessage {
  header: SchemaElement[];
  body: SchemaElement[];
  /** The rpc style leaves the name of a reply's wrapper to the server. */
  rpc: boolean;
  encoded: boolean;
}

/** The SOAP ports. A binding that no service uses is one too, with no address. */
export function portsOf(definitions: WsdlDefinitions): Port[] {
  const ports = definitions.all('service').flatMap(({ element }) => childrenNamed(element, 'port'));
  return definitions.all('binding').flatMap((binding) => {
    const soap = childNamed(binding.element, 'binding');
    const version = soap && VERSIONS[namespaceOf(soap)];
    if (!version) return [];
    const operations = childrenNamed(binding.element, 'operation').map((bound) =>
      operationOf(definitions, binding, bound, soap.attributes.style)
    );
    const using = ports.filter((port) => definitions.find('binding', port, port.attributes.binding) === binding);
    return (using.length > 0 ? using : [binding.element]).map((port) => ({
      name: port.attributes.name,
      version,
      address: childNamed(port, 'address')?.attributes.location ?? '',
      operations
    }));
  });
}

function operationOf(
  definitions: WsdlDefinitions,
  binding: Definition,
  bound: XmlElement,
  usualStyle?: string
): Operation {
  const { name } = bound.attributes;
  const portType = definitions.find('portType', binding.element, binding.element.attributes.type);
  const namesakes = childrenNamed(portType?.element, 'operation').filter((each) => each.attributes.name === name);
  const inputName = (operation: XmlElement): string | undefined => childNamed(operation, 'input')?.attributes.name;
  const abstract = namesakes.find((each) => inputName(each) === inputName(bound)) ?? namesakes.at(0);
  const { soapAction = '', style = usualStyle } = childNamed(bound, 'operation')?.attributes ?? {};

  const partsOf = (reference: XmlElement | undefined): XmlElement[] =>
    childrenNamed(reference && definitions.find('message', reference, reference.attributes.message)?.element, 'part');
  const messageOf = (way: 'input' | 'output'): SoapMessage => {
    const shaper = new Shaper(definitions);
    const boundWay = childNamed(bound, way);
    const { use, parts, namespace = binding.namespace } = childNamed(boundWay, 'body')?.attributes ?? {};
    const inHeader = childrenNamed(boundWay, 'header').flatMap((header) =>
      partsOf(header).filter((part) => part.attributes.name === header.attributes.part)
    );
    const shapes = partsOf(childNamed(abstract, way))
      .filter((part) =>
        parts === undefined ? !inHeader.includes(part) : parts.split(/\s+/).includes(part.attributes.name)
      )
      .map((part) => shaper.part(part));
    const rpc = style === 'rpc';
    return {
      header: inHeader.map((part) => shaper.part(part)),
      body: rpc ? [{ ...blank({ namespace, local: name }), children: shapes }] : shapes,
      rpc,
      encoded: use === 'encoded'
    };
  };
  return {
    name,
    about: excerpt(childNamed(abstract, 'documentation')?.text ?? '', 300),
    action: soapAction,
    input: () => messageOf('input'),
    output: () => messageOf('output')
  };
}
