import type { ScalarType } from '$lib/core/values/value';
import { localName } from '../path';
import type { XmlElement } from '../xml/element';
import type { Definition, WsdlDefinitions } from './definitions';
import { childNamed, childrenNamed, nameAt, SOAP_ENCODING, XSD, type QName } from './names';

/** Types can nest without end, and a draft is for a person to read. */
const MAX_DEPTH = 8;
const MAX_NODES = 400;

/** An element or attribute as its schema describes it. */
export interface SchemaElement extends QName {
  optional: boolean;
  many: boolean;
  /** It may be there with `xsi:nil` in place of a value. */
  nillable?: boolean;
  /** The type of its own text, where it has any. */
  type?: ScalarType;
  /** The first of the values that it is limited to. */
  example?: string;
  /** The name of its type and, for an array, of its items' type: SOAP encoding writes them out. */
  typeName?: QName;
  arrayOf?: QName;
  attributes: SchemaElement[];
  children: SchemaElement[];
}

type Occurs = Pick<SchemaElement, 'optional' | 'many'>;
type Owner = Omit<Definition, 'element'>;

const ONCE: Occurs = { optional: false, many: false };

/** Works out the shapes of one message. */
export class Shaper {
  #nodes = 0;
  /** The definitions that are being unfolded. One that holds itself is not unfolded again. */
  readonly #open: XmlElement[] = [];
  #depth = 0;

  constructor(readonly definitions: WsdlDefinitions) {}

  /** A part is an element of a schema, or a name with a type. */
  part(part: XmlElement): SchemaElement {
    const { name, element, type } = part.attributes;
    const found = this.definitions.find('element', part, element);
    if (found) {
      const shape = this.#declared(found.element, found, found.namespace, ONCE);
      // An element that holds a call's values is the call itself, though schemas often mark it as nillable.
      return { ...shape, nillable: shape.nillable && shape.type !== undefined };
    }
    const shape = blank(element ? nameAt(part, element) : { namespace: '', local: name }, ONCE);
    if (type) this.#namedType(shape, part, type);
    return shape;
  }

  #declared(element: XmlElement, owner: Owner, namespace: string, occurs: Occurs): SchemaElement {
    const shape = blank({ namespace, local: element.attributes.name }, occurs);
    const inline = childNamed(element, 'complexType', 'simpleType');
    this.#nodes++;
    this.#depth++;
    if (inline) this.#unfold(shape, inline, owner);
    else if (element.attributes.type) this.#namedType(shape, element, element.attributes.type);
    else shape.type = 'text';
    this.#depth--;
    shape.nillable = /^(true|1)$/.test(element.attributes.nillable ?? '');
    shape.example = element.attributes.fixed ?? shape.example;
    return shape;
  }

  #namedType(shape: SchemaElement, at: XmlElement, written: string): void {
    const name = nameAt(at, written);
    const standard = [XSD, SOAP_ENCODING].includes(name.namespace);
    const found = standard ? undefined : this.definitions.find('type', at, written);
    shape.typeName ??= found ? { ...name, namespace: found.namespace } : name;
    if (found) this.#unfold(shape, found.element, found);
    else if (name.local !== 'Array' && name.local !== 'anyType') shape.type = scalarOf(name.local);
  }

  #unfold(shape: SchemaElement, definition: XmlElement, owner: Owner, occurs = ONCE): void {
    if (this.#open.includes(definition)) return;
    this.#open.push(definition);
    for (const child of definition.children) this.#add(shape, child, owner, occurs);
    this.#open.pop();
  }

  #add(shape: SchemaElement, node: XmlElement, owner: Owner, around: Occurs): void {
    const kind = localName(node.name);
    const { ref, base, value, minOccurs, maxOccurs = '1' } = node.attributes;
    const occurs = { optional: around.optional || minOccurs === '0', many: around.many || maxOccurs !== '1' };
    if (maxOccurs === '0') return;
    if (kind === 'element' || kind === 'attribute') this.#member(shape, node, owner, occurs);
    else if (kind === 'enumeration') shape.example ??= value;
    else if (kind === 'list' || kind === 'union') shape.type = 'text';
    else if (kind === 'group' || kind === 'attributeGroup') {
      const group = this.definitions.find(kind, node, ref);
      if (group) this.#unfold(shape, group.element, group, occurs);
    } else if (kind === 'extension' || kind === 'restriction') {
      // A restriction of a complex type says all of its content again.
      const restates = kind === 'restriction' && childrenNamed(node, 'sequence', 'all', 'choice').length > 0;
      if (base && !restates) this.#namedType(shape, node, base);
      this.#unfold(shape, node, owner);
    } else if (kind !== 'annotation') {
      this.#unfold(shape, node, owner, { ...occurs, optional: occurs.optional || kind === 'choice' });
    }
  }

  #member(shape: SchemaElement, node: XmlElement, owner: Owner, given: Occurs): void {
    const kind = localName(node.name);
    const { name, ref, use, form = owner.holder.attributes[`${kind}FormDefault`] } = node.attributes;
    const arrayType = Object.entries(node.attributes).find(([key]) => localName(key) === 'arrayType')?.[1];
    if (arrayType) return this.#array(shape, node, arrayType.replace(/\[.*/, ''));
    if (use === 'prohibited' || this.#depth > MAX_DEPTH || this.#nodes > MAX_NODES) return;
    const occurs = kind === 'attribute' ? { optional: use !== 'required', many: false } : given;
    const target = this.definitions.find(kind, node, ref);
    const members = kind === 'attribute' ? shape.attributes : shape.children;
    if (target) members.push(this.#declared(target.element, target, target.namespace, occurs));
    else if (name) members.push(this.#declared(node, owner, form === 'qualified' ? owner.namespace : '', occurs));
  }

  #array(shape: SchemaElement, at: XmlElement, itemType: string): void {
    const item = blank({ namespace: '', local: 'item' }, { optional: false, many: true });
    this.#namedType(item, at, itemType);
    shape.arrayOf = item.typeName;
    shape.children = [item];
  }
}

export function blank(name: QName, occurs = ONCE): SchemaElement {
  return { ...name, ...occurs, attributes: [], children: [] };
}

function scalarOf(local: string): ScalarType {
  if (/^(unsigned)?(int|long|short|byte)$|integer$/i.test(local)) return 'integer';
  if (['decimal', 'double', 'float'].includes(local)) return 'decimal';
  if (local === 'dateTime') return 'datetime';
  return local === 'date' || local === 'boolean' ? local : 'text';
}
