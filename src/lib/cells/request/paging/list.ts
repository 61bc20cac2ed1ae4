import { JsonNode } from '$lib/io/formats/json/node';
import { attributesOf, elementsOf, hasElements, localName, stepTo, textOf, type PathNode } from '$lib/io/formats/path';
import type { Sample } from '$lib/io/formats/sample';
import { excerpt } from '$lib/messages/message';

const QUOTED_VALUES = 20;
const VARIES = Symbol();
const ADDRESS = /^(https?:\/\/|[/?])\S+$/;

/** What a page with no items holds in their place. */
export interface Vacancy {
  /** Whether the list itself is there. */
  listed: boolean;
  /** What the page holds that the earlier ones lacked, or had otherwise, as entries for `endValues`. */
  news: string[];
  /** The page's words. */
  text: string;
  /** Whether that new content calls itself an error. This tells where there is no earlier page, or the list goes on. */
  error: boolean;
}

/** What the pages of one list have looked like, so that a page of another kind is noticed. */
export class ListMemory {
  /** The values beside the items, by path. */
  readonly #values = new Map<string, string | typeof VARIES>();
  readonly #fields = new Set<string | undefined>();
  /** The paths of what holds the items, and of the outer items where the rows lie inside another list. */
  readonly #holders = new Set<string>();
  readonly #outer = new Set<string>();
  #topType?: string;
  #lastCount = 0;

  /** `path` is that of the items. `endValues` are those that mean no harm, each as `path=text` or as a path alone. */
  constructor(
    readonly path: string,
    readonly endValues: readonly string[] = []
  ) {}

  /** A path such as `.` finds one item in any reply. It is none if it is unlike the items so far. */
  isStranger({ top }: Sample, items: readonly PathNode[]): boolean {
    if (items.length !== 1 || this.#topType === undefined) return false;
    const shares = this.#fields.size === 0 || itemFields(items[0]).some(({ name }) => this.#fields.has(name));
    return !shares || top.type !== this.#topType;
  }

  learn({ top }: Sample, items: readonly PathNode[]): void {
    this.#topType = top.type;
    this.#lastCount = items.length;
    for (const item of items) for (const { name } of itemFields(item)) this.#fields.add(name);
    const outer = outerItem(items[0]);
    const holder = items[0].parent;
    if (outer) this.#outer.add(`${nodePath(outer)}/`);
    // The items of a JSON array stand right under its object, which is not their list.
    else if (holder?.parent && !(items[0] instanceof JsonNode && items[0].item)) this.#holders.add(nodePath(holder));
    for (const node of valuesBeside(top, items)) {
      const [path, text] = [nodePath(node), textOf(node)];
      this.#values.set(path, (this.#values.get(path) ?? text) === text ? text : VARIES);
    }
  }

  /** `expected` are the values that paging itself reads, and `position` is what was asked for, which a page may repeat. */
  vacancy({ top }: Sample, expected: readonly PathNode[], position: string | undefined): Vacancy {
    const steps = this.path.split('/').map((step) => localName(step.replaceAll('"', '')).toLowerCase());
    const isStep = (name?: string): boolean => name !== undefined && steps.includes(localName(name).toLowerCase());
    const isEmptyList = (node: PathNode): boolean => {
      if (node instanceof JsonNode && node.emptyArrays?.some(isStep)) return true;
      if (node instanceof JsonNode && node.kind !== 'object' && node.kind !== 'array') return false;
      // The element that held the items is their list, whatever stood beside them in it.
      if (!(node instanceof JsonNode) && node.parent && this.#holders.has(nodePath(node))) return true;
      if (hasElements(node)) return elementsOf(node).some(isEmptyList);
      if (node === top && node instanceof JsonNode) return node.kind === 'array';
      const isNamed =
        isStep(node.name) &&
        (node instanceof JsonNode ? this.#topType === undefined : node.parent?.parent !== undefined);
      return textOf(node) === '' && (isNamed || this.#holders.has(nodePath(node)));
    };
    const leaves = valuesBeside(top, []);
    const all = leaves.filter((node) => textOf(node) !== '');
    const isBeside = (node: PathNode): boolean => ![...this.#outer].some((outer) => nodePath(node).startsWith(outer));
    const values = all.filter(isBeside);
    const read = new Set(expected.map(nodePath));
    const isUnexpected = (node: PathNode): boolean => !read.has(nodePath(node)) && !this.#isDeclared(node);
    const news = values.filter(
      (node) => this.#isNew(node) && !this.#tellsPosition(node, position) && isUnexpected(node)
    );
    const signs = leaves.filter(
      (node) => this.#isNewSign(node) && isBeside(node) && isUnexpected(node) && !isEmptyList(node)
    );
    const listed = values.length < all.length || isEmptyList(top) || this.#isBareXml(top, [...news, ...signs]);
    return {
      listed,
      news: [...new Set([...signs, ...news].slice(0, QUOTED_VALUES).map(entryOf))],
      text: quoted([...new Set([...signs, ...news, ...values])]),
      error: news.some(reportsError)
    };
  }

  /** The words of an error that stands beside a page's items, and that the earlier pages lacked. */
  errorBeside({ top }: Sample, items: readonly PathNode[]): string | undefined {
    if (this.#topType === undefined) return undefined;
    const errors = valuesBeside(top, items).filter(
      (node) => this.#isNew(node) && reportsError(node) && !this.#isDeclared(node)
    );
    return errors.length > 0 ? quoted(errors) : undefined;
  }

  /** An empty XML element speaks by its name alone, as `<Throttled/>` does. */
  #isNewSign(node: PathNode): boolean {
    if (node instanceof JsonNode || node.type !== 'element' || textOf(node) !== '') return false;
    const known = [...this.#values.keys(), ...this.#holders, ...this.#outer];
    return this.#topType !== undefined && !known.some((path) => `${path}/`.startsWith(`${nodePath(node)}/`));
  }

  /** A first page of XML that says nothing. No earlier page shows which of its empty elements is the list. */
  #isBareXml(top: PathNode, news: readonly PathNode[]): boolean {
    return !(top instanceof JsonNode) && this.#topType === undefined && news.length === 0;
  }

  /** New content, or a steady value that has changed. An address, an id, a time and a count of nothing are neither. */
  #isNew(node: PathNode): boolean {
    const [before, text] = [this.#values.get(nodePath(node)), textOf(node)];
    if (before === text || before === VARIES || ADDRESS.test(text)) return false;
    // A 1 that turns to 0 and did not count the items is a flag.
    if (text === '0') return before === '1' && this.#lastCount !== 1;
    return !(typeof before === 'string' && isStamp(before) && isStamp(text));
  }

  /** Whether a value is the position that was asked for, or the number of the page before or after it. */
  #tellsPosition(node: PathNode, position: string | undefined): boolean {
    const [before, text] = [this.#values.get(nodePath(node)), textOf(node)];
    const step = Number(text) - Number(position);
    return text === position || (step === 1 && before === position) || (step === -1 && before === '');
  }

  #isDeclared(node: PathNode): boolean {
    return this.endValues.includes(nodePath(node)) || this.endValues.includes(entryOf(node));
  }
}

const entryOf = (node: PathNode): string => (textOf(node) ? `${nodePath(node)}=${textOf(node)}` : nodePath(node));

/** An id, a time or a duration: it has digits and no words, and is a fraction or too long for a status code. */
const isStamp = (text: string): boolean =>
  /\d/.test(text) && !/\p{L}{3}\s|\s\p{L}{3}/u.test(text) && (text.length > 7 || /^\d+\.\d+$/.test(text));

/** The attributes and plain values of a document that lie outside its items. */
export function valuesBeside(top: PathNode, items: readonly PathNode[]): PathNode[] {
  const listed = new Set(items.map((item) => outerItem(item) ?? item));
  const under = (node: PathNode): PathNode[] => {
    if (listed.has(node)) return [];
    return [...attributesOf(node), ...(hasElements(node) ? elementsOf(node).flatMap(under) : [node])];
  };
  return under(top);
}

/** The path of the document's longest list of records, for when nothing names the items. */
export async function likeliestList(document: Sample): Promise<string | undefined> {
  const { outlineOf } = await import('../../extract/inspect/outline');
  const nodes = [outlineOf(document).top];
  for (const node of nodes) if (!node.repeats) nodes.push(...node.children);
  const lists = nodes.filter(({ repeats, children }) => repeats && children.some(({ name }) => name !== '.'));
  return lists.sort((a, b) => b.count - a.count)[0]?.rowsPath;
}

/** The item of the outermost list that a node lies in. */
export function outerItem({ parent }: PathNode): PathNode | undefined {
  if (!parent?.parent) return undefined;
  return outerItem(parent) ?? (isListItem(parent) ? parent : undefined);
}

export function isListItem(node: PathNode): boolean {
  if (node instanceof JsonNode) return node.item || node.parent?.kind === 'array';
  return node.parent?.children?.some((each) => each !== node && each.name === node.name) ?? false;
}

export const saysSomething = (node: PathNode): boolean => !/^(0|false|)$/i.test(textOf(node));

function quoted(values: readonly PathNode[]): string {
  const words = values.slice(0, QUOTED_VALUES).map((node) => [node.name, textOf(node)].filter(Boolean).join(': '));
  return excerpt(words.join('; '), 300);
}

const namesError = (node: PathNode): boolean =>
  saysSomething(node) && (/error/i.test(nodePath(node)) || /^error$/i.test(textOf(node)));

const deniesSuccess = (node: PathNode): boolean =>
  /^(is_?)?(ok|success(ful)?)$/i.test(localName(node.name ?? '')) && /^false$/i.test(textOf(node));

const reportsError = (node: PathNode): boolean => namesError(node) || deniesSuccess(node);

export const itemFields = (item: PathNode): PathNode[] => [...attributesOf(item), ...elementsOf(item)];

export function nodePath({ type, name = '', parent }: PathNode): string {
  const step = type === 'attribute' ? `@${localName(name)}` : stepTo(localName(name));
  return parent?.parent ? `${nodePath(parent)}/${step}` : step;
}
