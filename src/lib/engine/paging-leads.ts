import { textOf } from '$lib/formats/document';
import { JsonNode } from '$lib/formats/json';
import { attributesOf, elementsOf, hasElements, localName, stepTo, type PathNode } from '$lib/formats/path';
import { nextLink } from '$lib/transport/link';
import type { Reply } from '$lib/transport/transport';

const POINTER = /^next(page)?(cursor|token|marker|link|url)?$/;
const TOTAL = /^(odata)?(total(count|items|results|records|size)?|count)$/;
const PAGE_COUNT = /^(totalpages|pagecount|pages)$/;
/** Names that services give to what describes a reply. A value under any other name may be a cursor. */
const DESCRIPTIVE = new RegExp(
  `^(${[
    'ok|success|status|statuscode|code|message|kind|object|type|(api)?version|etag|(request|trace)id',
    'time|timestamp|took|limit|perpage|pagesize|maxresults|page|currentpage|self|odatacontext|schemalocation|nil'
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
  const mayLead = (node: PathNode): boolean => {
    const [word, number] = [wordOf(node), Number(textOf(node))];
    if (TOTAL.test(word)) return !(number <= items.length);
    return PAGE_COUNT.test(word) ? !(number <= 1) : !DESCRIPTIVE.test(word);
  };
  return under(top)
    .filter((node) => saysSomething(node) && mayLead(node))
    .map((node) => ({ path: pathOf(node), likely: POINTER.test(wordOf(node)) }));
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
const wordOf = ({ name = '' }: PathNode): string => plain(localName(name));

function pathOf({ type, name = '', parent }: PathNode): string {
  const step = type === 'attribute' ? `@${localName(name)}` : stepTo(localName(name));
  return parent?.parent ? `${pathOf(parent)}/${step}` : step;
}
