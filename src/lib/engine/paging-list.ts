import { textOf, type DataDocument } from '$lib/formats/document';
import { JsonNode } from '$lib/formats/json';
import { attributesOf, elementsOf, hasElements, localName, stepTo, type PathNode } from '$lib/formats/path';
import { excerpt } from '$lib/messages/message';

const QUOTED_VALUES = 20;
const VARIES = Symbol();

/** What a page with no items holds in their place. */
export interface Vacancy {
  /** Whether the list itself is there. An empty one in a reply that denies its own success only fills the place. */
  listed: boolean;
  /** The page's words, if it holds anything that the earlier pages lacked. */
  news?: string;
  /** Whether that new content calls itself an error. */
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

  /** `path` is that of the items. */
  constructor(readonly path: string) {}

  /** A path such as `.` finds one item in any reply. It is none if it is unlike the items so far. */
  isStranger({ top }: DataDocument, items: readonly PathNode[]): boolean {
    if (items.length !== 1 || this.#topType === undefined) return false;
    const shares = this.#fields.size === 0 || fieldsOf(items[0]).some(({ name }) => this.#fields.has(name));
    return !shares || top.type !== this.#topType;
  }

  learn({ top }: DataDocument, items: readonly PathNode[]): void {
    this.#topType = top.type;
    for (const item of items) for (const { name } of fieldsOf(item)) this.#fields.add(name);
    const outer = outerItem(items[0]);
    const holder = items[0].parent;
    if (outer) this.#outer.add(`${pathOf(outer)}/`);
    else if (holder?.parent) this.#holders.add(pathOf(holder));
    for (const node of valuesBeside(top, items)) {
      const [path, text] = [pathOf(node), textOf(node)];
      this.#values.set(path, (this.#values.get(path) ?? text) === text ? text : VARIES);
    }
  }

  /** `expected` are the values that paging itself reads, and `position` is what was asked for, which a page may repeat. */
  vacancy({ top }: DataDocument, expected: readonly PathNode[], position: string | undefined): Vacancy {
    const steps = this.path.split('/').map((step) => localName(step.replaceAll('"', '')).toLowerCase());
    const isStep = (name = ''): boolean => steps.includes(localName(name).toLowerCase());
    const isEmptyList = (node: PathNode): boolean => {
      if (node instanceof JsonNode && node.emptyArrays?.some(isStep)) return true;
      if (node instanceof JsonNode && node.kind !== 'object' && node.kind !== 'array') return false;
      if (hasElements(node)) return elementsOf(node).some(isEmptyList);
      const isHolder = node.parent?.parent || node instanceof JsonNode;
      return Boolean(isHolder) && textOf(node) === '' && (isStep(node.name) || this.#holders.has(pathOf(node)));
    };
    const leaves = valuesBeside(top, []);
    const all = leaves.filter((node) => textOf(node) !== '');
    const isBeside = (node: PathNode): boolean => ![...this.#outer].some((outer) => pathOf(node).startsWith(outer));
    const values = all.filter(isBeside);
    const read = new Set(expected.map(pathOf));
    const news = values.filter((node) => this.#isNew(node) && textOf(node) !== position && !read.has(pathOf(node)));
    const listed = !news.some(deniesSuccess) && (values.length < all.length || isEmptyList(top));
    const signs = listed
      ? []
      : leaves.filter((node) => this.#isNewSign(node) && isBeside(node) && !read.has(pathOf(node)));
    return {
      listed,
      news: news.length + signs.length > 0 ? quoted([...signs, ...values]) : undefined,
      error: news.some(namesError)
    };
  }

  /** The words of an error that stands beside a page's items, and that the earlier pages lacked. */
  errorBeside({ top }: DataDocument, items: readonly PathNode[]): string | undefined {
    if (this.#topType === undefined) return undefined;
    const errors = valuesBeside(top, items).filter(
      (node) => this.#isNew(node) && (namesError(node) || deniesSuccess(node))
    );
    return errors.length > 0 ? quoted(errors) : undefined;
  }

  /** An empty XML element speaks by its name alone, as `<Throttled/>` does. */
  #isNewSign(node: PathNode): boolean {
    if (node instanceof JsonNode || node.type !== 'element' || textOf(node) !== '') return false;
    const known = [...this.#values.keys(), ...this.#holders, ...this.#outer];
    return this.#topType !== undefined && !known.some((path) => `${path}/`.startsWith(`${pathOf(node)}/`));
  }

  #isNew(node: PathNode): boolean {
    const [before, text] = [this.#values.get(pathOf(node)), textOf(node)];
    return text !== '0' && before !== text && before !== VARIES;
  }
}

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
export async function likeliestList(document: DataDocument): Promise<string | undefined> {
  const { outlineOf } = await import('./extract/outline');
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
  saysSomething(node) && (/error/i.test(pathOf(node)) || /^error$/i.test(textOf(node)));

const deniesSuccess = (node: PathNode): boolean =>
  /^(is_?)?(ok|success(ful)?)$/i.test(localName(node.name ?? '')) && /^false$/i.test(textOf(node));

export const fieldsOf = (item: PathNode): PathNode[] => [...attributesOf(item), ...elementsOf(item)];

export function pathOf({ type, name = '', parent }: PathNode): string {
  const step = type === 'attribute' ? `@${localName(name)}` : stepTo(localName(name));
  return parent?.parent ? `${pathOf(parent)}/${step}` : step;
}
