import { hasElements, localName, textOf, type PathNode } from '$lib/io/formats/path';
import { fail } from '$lib/core/error';
import { nextLink } from '$lib/io/http/link';
import type { HttpRequest, HttpResponse } from '$lib/io/http/transport';
import { itemFields, nodePath, saysSomething, valuesBeside } from './list';
import type { ItemSample } from './items';

const MAX_TRIED = 12;
const LISTED = 8;

/** A value on a first page that has nothing at the path `next`. It may be the way onward that the path has missed. */
export interface Lead {
  path: string;
  text: string;
  /** Its name is that of a paging key and, read as that key, it says that there is more. */
  says?: 'more' | 'next';
}

/** A first page, and the means to ask for another. Items are compared as texts. */
interface FirstPage {
  sent: HttpRequest;
  items: readonly string[];
  withCursor?: (cursor: string) => HttpRequest;
  /** None where the service refuses the call. */
  itemsAt(call: HttpRequest): Promise<string[]>;
}

export function leadsOf({ top, items, prints }: ItemSample, { headers }: HttpResponse, next?: string): Lead[] {
  const nodes = [...valuesBeside(top, items), ...(next ? meantInItem(items.at(-1), next) : [])].filter(saysSomething);
  const inBody = new Map(nodes.map((node) => [nodePath(node), node]));
  const inHeaders = Object.entries(headers).filter(([name, text]) =>
    name === 'link' ? nextLink(text) : text && namesNext(name)
  );
  return [
    ...[...inBody].map(([path, node]) => ({ path, text: textOf(node), says: saidBy(node, prints.length) })),
    ...inHeaders.map(([path, text]): Lead => ({ path, text, says: 'more' }))
  ];
}

/**
 * A wrong path would pass the first page off as the whole list, so the service is asked whether any other value leads
 * on. With `nextOptional`, only values named as if they did are tried. `mayAsk` is false for a call that may do harm.
 */
export function leadCheck(
  { next: path = 'Link', nextOptional }: { next?: string; nextOptional?: boolean },
  mayAsk: boolean
): (leads: readonly Lead[], page: FirstPage) => Promise<void> {
  const deadEnds = new Set<string>();
  const keyOf = (lead: Lead): string => `${lead.path} ${lead.text}`;

  return async (leads, page) => {
    const open = leads
      .map((lead) => ({ ...lead, call: callFor(lead, page) }))
      .filter((lead) => !deadEnds.has(keyOf(lead)) && (lead.says ?? (lead.call && !nextOptional)))
      .sort((a, b) => Number(!a.says) - Number(!b.says));
    const own = new Set(page.items);
    for (const lead of open.filter(({ call }) => mayAsk && call).slice(0, MAX_TRIED)) {
      const items = await page.itemsAt(lead.call!);
      if (items[0] !== page.items[0] && items.some((item) => !own.has(item)))
        fail('paging.otherPath', { path, meant: lead.path });
      // A service also gives the same page for a real cursor in a parameter that it does not know.
      if (items.length === 0 || !lead.says) deadEnds.add(keyOf(lead));
    }
    const others = open.filter((lead) => !deadEnds.has(keyOf(lead))).map((lead) => lead.path);
    if (others.length > 0 && !nextOptional)
      fail('paging.unproven', { path, others: others.slice(0, LISTED).join(', ') });
  };
}

function callFor({ text, says }: Lead, { sent, withCursor }: FirstPage): HttpRequest | undefined {
  if (says === 'more' || /^true$/i.test(text)) return undefined;
  const url = sameList(text, sent);
  return url ? { ...sent, url } : withCursor?.(text);
}

/** The address that a value stands for, if it lies under that of the list. No other is called on a guess. */
function sameList(text: string, sent: HttpRequest): string | undefined {
  if (!/^(https?:\/)?\/|\?/.test(text) || !URL.canParse(text, sent.url)) return undefined;
  const [from, url] = [new URL(sent.url), new URL(text, sent.url)];
  const under = url.pathname === from.pathname || url.pathname.startsWith(from.pathname.replace(/\/?$/, '/'));
  return url.host === from.host && under ? from.origin + url.pathname + url.search : undefined;
}

/** Whether a name such as `totalCount` or `has_more` has this word in it. */
export function hasWord(name: string, word: string): boolean {
  return name.split(/\P{L}+|(?<=\p{Ll})(?=\p{Lu})/u).some((each) => each.toLowerCase() === word);
}

const namesNext = (name: string): boolean => ['next', 'cursor', 'continuation'].some((word) => hasWord(name, word));

function saidBy(node: PathNode, count: number): Lead['says'] {
  const [name, text] = [node.name ?? '', textOf(node)];
  if (hasWord(name, 'pages')) return Number(text) > 1 ? 'more' : undefined;
  if (hasWord(name, 'total')) return Number(text) > count ? 'more' : undefined;
  if (hasWord(name, 'more') && /^(true|1)$/i.test(text)) return 'more';
  // A token for the next sync asks for later changes, not for a page.
  return namesNext(nodePath(node)) && !hasWord(name, 'sync') ? 'next' : undefined;
}

/** The last item's fields that a path which found nothing was perhaps meant for. */
function meantInItem(item: PathNode | undefined, path: string): PathNode[] {
  if (!item) return [];
  const [last, before] = path.replaceAll('@', '').split('/').reverse();
  const inside = item.parent?.type === 'array' || before === localName(item.name ?? '');
  return itemFields(item).filter((field) => !hasElements(field) && (inside || localName(field.name!) === last));
}
