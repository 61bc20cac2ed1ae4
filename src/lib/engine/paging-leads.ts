import { textOf } from '$lib/formats/document';
import { JsonNode } from '$lib/formats/json';
import { attributesOf, elementsOf, hasElements, localName, stepTo, type PathNode } from '$lib/formats/path';
import { nextLink } from '$lib/transport/link';
import type { Reply } from '$lib/transport/transport';

const POINTER = /^next(page)?(cursor|token|marker|link|url)?$/;
const TOTAL = /^(odata)?(total(count|items|elements|results|records|size)?|count|resultcount|resultsizeestimate)$/;
const PAGE_COUNT = /^(totalpages|pagecount|pages)$/;
/** These ask for later changes, and come only with a last page. */
const SYNC_TOKEN = /^(nextsynctoken|odatadeltalink)$/;
/** Names that services give to what describes a reply. A value under any other name may be a cursor. */
const DESCRIPTIVE = new RegExp(
  `^(${[
    'ok|success|status|statuscode|code|message|kind|object|type|(api)?version|etag|(request|trace)id',
    'time|timestamp|took|limit|perpage|pagesize|maxresults|page|currentpage|self|odatacontext|schemalocation|nil',
    'resultsperpage|size|done|islast|profile|search|microsoftgraphtips'
  ].join('|')})$`
);

/** A value outside a page's items, which may lead to another page. */
export interface Lead {
  path: string;
  /** Its name says that it does. */
  likely: boolean;
}

export const saysSomething = (node: PathNode): boolean => hasElements(node) || !/^(0|false|)$/i.test(textOf(node));

/** All that a page holds besides its items, apart from what cannot lead on. */
export function leadsIn(top: PathNode, items: readonly PathNode[] = []): Lead[] {
  const listed = new Set(items.filter(({ parent }) => parent?.parent || parent instanceof JsonNode));
  const under = (node: PathNode): PathNode[] => {
    const children = elementsOf(node).filter((child) => !listed.has(child));
    const counts = new Map<string | undefined, number>();
    for (const { name } of children) counts.set(name, (counts.get(name) ?? 0) + 1);
    const isRecord = (child: PathNode): boolean =>
      child instanceof JsonNode ? child.item || node.type === 'array' : counts.get(child.name)! > 1;
    const inner = children.flatMap((child) => {
      if (!hasElements(child)) return [child, ...attributesOf(child)];
      return isRecord(child) && !/link|pag|next|cursor/.test(wordOf(child)) ? [] : under(child);
    });
    return [...attributesOf(node), ...inner];
  };
  const values = under(top).filter(saysSomething);
  const valueOf = (word: string): string | undefined =>
    values
      .filter((node) => wordOf(node) === word)
      .map(textOf)
      .at(0);
  // Equal links to the first and the last page say that there is one. Equal ids would be those of a single item.
  const onePage = valueOf('first') === valueOf('last') && /[/?]/.test(valueOf('last') ?? '');
  const isLast = onePage || values.some((node) => SYNC_TOKEN.test(wordOf(node)));
  const mayLead = (node: PathNode): boolean => {
    const [word, number] = [wordOf(node), Number(textOf(node))];
    if (isLast) return POINTER.test(word);
    if (TOTAL.test(word)) return !(number <= items.length);
    return PAGE_COUNT.test(word) ? !(number <= 1) : !DESCRIPTIVE.test(word);
  };
  return values.filter(mayLead).map((node) => ({ path: pathOf(node), likely: POINTER.test(wordOf(node)) }));
}

/** The last item's fields that a path which found nothing was perhaps meant for. */
export function leadsInItem(item: PathNode | undefined, path: string): Lead[] {
  if (!item) return [];
  const inside = item.parent?.type === 'array' || path.split('/').at(-2) === localName(item.name ?? '');
  return [...attributesOf(item), ...elementsOf(item)]
    .filter((field) => inside || wordOf(field) === plain(path.split('/').at(-1)!) || /cursor/.test(wordOf(field)))
    .map((field) => ({ path: pathOf(field), likely: false }));
}

export function leadsInHeaders({ headers }: Reply): Lead[] {
  return Object.entries(headers)
    .filter(([name, value]) =>
      name === 'link' ? nextLink(value) : value && /(^|-)(next|cursor|continuation)(-|$)/.test(name)
    )
    .map(([name]) => ({ path: name, likely: false }));
}

const plain = (name: string): string => name.toLowerCase().replace(/[\s_.@-]/g, '');
/** A link's address goes by the name of the link. */
const wordOf = ({ name = '', parent }: PathNode): string =>
  name === 'href' && parent?.name ? wordOf(parent) : plain(localName(name));

function pathOf({ type, name = '', parent }: PathNode): string {
  const step = type === 'attribute' ? `@${localName(name)}` : stepTo(localName(name));
  return parent?.parent ? `${pathOf(parent)}/${step}` : step;
}
