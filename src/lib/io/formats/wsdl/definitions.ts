import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import type { LoadedContent } from '../content';
import { localName } from '../path';
import type { XmlElement } from '../xml/element';
import { readXmlTree } from '../xml/tree';
import { childrenNamed, nameAt, namespaceOf, WSDL } from './names';

const MAX_DOCUMENTS = 100;
/** The schemas of XML and SOAP themselves, whose types are known without reading them. */
const STANDARD = /^https?:\/\/(www\.w3\.org|schemas\.xmlsoap\.org)\//;

/** Something named at the top of a WSDL or a schema. `holder` is that `definitions` or `schema` element. */
export interface Definition {
  element: XmlElement;
  holder: XmlElement;
  namespace: string;
}

export interface Source extends LoadedContent {
  /** An address, or a file's name. */
  location: string;
}

/** Gives the document that an import names, as seen from the one that holds the import; undefined if it has none. */
export type Importer = (written: string, from: string) => Promise<Source | undefined>;

/** All that a WSDL and its imports define. */
export class WsdlDefinitions {
  /** Imports that could not be read, with the cause where one is known. */
  readonly missing: { location: string; cause?: Message }[] = [];
  readonly #byKind = new Map<string, Map<string, Definition[]>>();
  readonly #read = new Set<string>();
  readonly #namespaces = new Set<string>();

  /** `sources` are an address's one document, or files in any order. */
  static async read(sources: readonly Source[], importer: Importer): Promise<WsdlDefinitions> {
    const roots = [];
    for (const source of sources) roots.push({ source, root: await rootOf(source) });
    const wsdls = roots.filter(({ root }) => localName(root.name) === 'definitions' && namespaceOf(root) === WSDL);
    if (wsdls.length === 0) {
      const { name } = roots[0].root;
      fail(localName(name) === 'description' ? 'wsdl.version2' : 'wsdl.notWsdl', { root: name });
    }
    const definitions = new WsdlDefinitions(importer);
    for (const { root } of roots.filter(({ root }) => root !== wsdls[0].root || wsdls.length > 1))
      definitions.#namespaces.add(root.attributes.targetNamespace);
    for (const { source, root } of [...wsdls, ...roots]) await definitions.#take(source, '', root);
    return definitions;
  }

  private constructor(readonly importer: Importer) {}

  all(kind: string): Definition[] {
    return [...(this.#byKind.get(kind)?.values() ?? [])].flat();
  }

  /** Generators get prefixes wrong, so a name that is not in its own namespace is looked for in the others. */
  find(kind: string, at: XmlElement, written: string | undefined): Definition | undefined {
    if (written === undefined) return undefined;
    const { namespace, local } = nameAt(at, written);
    const named = this.#byKind.get(kind)?.get(local) ?? [];
    return named.find((each) => each.namespace === namespace) ?? named[0];
  }

  /** A schema with no namespace of its own takes that of the one that includes it. */
  async #take(source: Source, inherited: string, parsed?: XmlElement): Promise<void> {
    if (this.#read.has(source.location)) return;
    if (this.#read.add(source.location).size > MAX_DOCUMENTS) fail('wsdl.tooMany', { limit: MAX_DOCUMENTS });
    const root = parsed ?? (await rootOf(source));
    const holders = [root, ...childrenNamed(root, 'types').flatMap((types) => childrenNamed(types, 'schema'))];
    for (const holder of holders) {
      const namespace = holder.attributes.targetNamespace ?? inherited;
      for (const element of holder.children) {
        const kind = localName(element.name).replace(/^(simple|complex)Type$/, 'type');
        if (['import', 'include', 'redefine'].includes(kind))
          await this.#follow(element, source.location, kind === 'import' ? '' : namespace);
        else if (element.attributes.name) this.#add(kind, { element, holder, namespace });
      }
    }
  }

  async #follow({ attributes }: XmlElement, from: string, inherited: string): Promise<void> {
    const location = attributes.schemaLocation ?? attributes.location;
    if (!location || STANDARD.test(location)) return;
    try {
      const source = await this.importer(location, from);
      if (source) await this.#take(source, inherited);
      // A saved file is seldom named as its address was, so its namespace is what shows that it was given.
      else if (!attributes.namespace || !this.#namespaces.has(attributes.namespace)) this.#miss(location);
    } catch (error) {
      if (!(error instanceof LoadbookError) || error.reason.code === 'wsdl.tooMany') throw error;
      this.#miss(location, error.reason);
    }
  }

  #miss(location: string, cause?: Message): void {
    if (!this.missing.some((each) => each.location === location)) this.missing.push({ location, cause });
  }

  #add(kind: string, definition: Definition): void {
    const named = this.#byKind.get(kind) ?? new Map<string, Definition[]>();
    const { name } = definition.element.attributes;
    this.#byKind.set(kind, named.set(name, [...(named.get(name) ?? []), definition]));
  }
}

async function rootOf(source: Source): Promise<XmlElement> {
  const document = await readXmlTree(source).catch((error) => {
    if (!(error instanceof LoadbookError)) throw error;
    throw new LoadbookError(message('at.field', { field: source.location, cause: error.reason }));
  });
  return document.children[0];
}
