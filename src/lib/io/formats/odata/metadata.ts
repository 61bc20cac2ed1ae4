import { fail } from '$lib/core/error';
import type { ReadContext } from '../bytes';
import { textChunks, type Content } from '../content';
import { localName } from '../path';
import { checkedEncodingOf } from '../xml/encoding';
import { xmlParser } from '../xml/parser';

export interface Property {
  name: string;
  /** As it is written, such as `Edm.String`, or a complex type's full name. */
  type: string;
}

/** An entity type or a complex type. */
export interface StructuredType {
  base?: string;
  key: string[];
  properties: Property[];
}

/** What a service's `$metadata` says. */
export interface ServiceModel {
  /** 1 to 4. */
  version: number;
  /** By full name, under its schema's namespace and its alias. */
  types: Map<string, StructuredType>;
  /** The full name of each entity set's type. */
  sets: Map<string, string>;
}

/** Reads as it goes, because the document of a 1C base can take tens of megabytes. */
export async function readMetadata(content: Content, context: ReadContext): Promise<ServiceModel> {
  const model: ServiceModel = { version: 3, types: new Map(), sets: new Map() };
  const open: string[] = [];
  let namespaces: string[] = [];
  let type: StructuredType | undefined;
  const parser = xmlParser({
    open(written, attributes) {
      const [element, parent] = [localName(written), open.at(-1)];
      const { Name: name = '' } = attributes;
      open.push(element);
      if (parent === undefined) {
        if (element !== 'Edmx') fail('odata.notMetadata', { root: written });
        if (attributes.Version?.startsWith('4')) model.version = 4;
      } else if (element === 'DataServices' && model.version < 4) {
        const stated = Object.entries(attributes).filter(([key]) => localName(key).endsWith('DataServiceVersion'));
        if (stated.length > 0) model.version = Math.max(...stated.map(([, value]) => parseInt(value) || 1));
      } else if (element === 'Schema') namespaces = [attributes.Namespace, attributes.Alias].filter(Boolean);
      else if (element === 'EntityType' || element === 'ComplexType') {
        type = { base: attributes.BaseType, key: [], properties: [] };
        for (const namespace of namespaces) model.types.set(`${namespace}.${name}`, type);
      } else if (element === 'PropertyRef' && parent === 'Key') type?.key.push(name);
      else if (element === 'Property' && /^(Entity|Complex)Type$/.test(parent))
        type?.properties.push({ name, type: attributes.Type ?? '' });
      else if (element === 'EntitySet') model.sets.set(name, attributes.EntityType);
    },
    close: () => void open.pop()
  });
  for await (const text of textChunks({ ...content, encoding: checkedEncodingOf(content) }, context))
    parser.write(text);
  parser.end();
  return model;
}

/** A type with what it inherits. One that the model lacks has nothing. */
export function resolvedType({ types }: ServiceModel, name: string): StructuredType {
  const line = new Set<StructuredType>();
  for (let type = types.get(name); type && !line.has(type); type = types.get(type.base ?? '')) line.add(type);
  const fromBase = [...line].reverse();
  return { key: fromBase.flatMap(({ key }) => key), properties: fromBase.flatMap(({ properties }) => properties) };
}
