import { readDocument, rowFinder, spellings, textOf, wordsOf, type DataDocument } from '$lib/formats/document';
import { JsonNode } from '$lib/formats/json';
import { elementsOf, hasElements, localName, type PathNode } from '$lib/formats/path';
import { excerpt, message, type Message } from '$lib/messages/message';
import { digest } from '$lib/model/digest';
import { fail, inField } from '$lib/model/error';
import { nextLink } from '$lib/transport/link';
import type { Reply } from '$lib/transport/transport';
import { contentOf, type Expected } from './exchange';
import type { Paging } from './paging';
import { leadsIn, leadsInHeaders, leadsInItem, saysSomething } from './paging-leads';

const PATH_KEYS = ['items', 'more', 'total', 'pages', 'next'] as const;
const LISTED_LEADS = 8;
type Linked = Extract<Paging, { by: 'cursor' | 'link' }>;
type PathKey = (typeof PATH_KEYS)[number];
type Counting = Exclude<PathKey, 'next'>;

/** How the pages will be read. `rows` is the extract's path. */
export interface Reading extends Expected {
  rows?: string;
}

/** What one page says of itself and of the whole. */
export interface Page {
  count?: number;
  /** Equal for two pages that hold the same. */
  print: string;
  /** Its first and last item, likewise. */
  ends?: [string, string];
  next?: string;
  more?: boolean;
  total?: number;
  pages?: number;
}

/** What must still be known before the pages can be followed. */
export function pagingLacks(paging: Paging, { format, rows }: Reading): Message | undefined {
  const hasPaths = PATH_KEYS.some((key) => key in paging);
  if (format !== 'xml' && format !== 'json')
    return isCounted(paging) || hasPaths ? message('paging.needsFormat') : undefined;
  return isCounted(paging) && !paging.items && !rows ? message('paging.needsItems') : undefined;
}

/** A page with no items ends the list, so whatever else could make one look empty is an error here. */
export function pageReader(
  paging: Paging,
  { format, encoding, rows }: Reading
): (reply: Reply, number: number) => Promise<Page> {
  const readable = format === 'xml' || format === 'json' ? format : undefined;
  const sources: Partial<Record<PathKey, string>> = { ...paging, items: paging.items ?? (readable && rows) };
  const paths = new Map(
    PATH_KEYS.filter((key) => sources[key]).map((key) => [key, inField(key, () => rowFinder(sources[key]!))])
  );

  return async (reply, page) => {
    if (reply.status === 204) return { count: 0, print: '' };
    if (!readable) return { print: await digest(reply.bytes) };
    const document = readDocument(contentOf(reply, encoding), readable);
    const items = paths.get('items')?.(document);
    const absent = (key: Counting): never => fail('paging.absent', { page, key: labelOf(key), path: sources[key]! });
    if (!items?.length && holdsError(document)) fail('paging.errorPage', { page, text: wordsOf(document).words });
    if (items?.length === 0 && paging.items && rows && rowFinder(rows)(document).length > 0) absent('items');
    if (isCounted(paging) && !paging.items && items?.length) await refuseNested(document, items[0]);

    const said = (key: PathKey): string | undefined => {
      const text = paths.get(key)?.(document).map(textOf).at(-1) || undefined;
      const owed = page === 1 && key !== 'next' && paths.has(key) && items?.length !== 0;
      return text ?? (owed ? absent(key) : undefined);
    };
    const count = (key: 'total' | 'pages'): number | undefined => {
      const text = said(key);
      if (text !== undefined && !/^\d+$/.test(text))
        fail('paging.notCount', { key: labelOf(key), text: excerpt(text) });
      return text === undefined ? undefined : Number(text);
    };
    const more = said('more');
    // An absent cursor is the end, so one that is only misspelt would pass the first page off as the whole.
    const meant = sources.next?.replace(/^\$\./, '').replace(/(?<=\w)\.(?=\w)/g, '/');
    if (meant && meant !== sources.next && !said('next') && rowFinder(meant)(document).length > 0)
      fail('paging.dottedPath', { page, path: sources.next!, meant });
    const [next, total] = [said('next'), count('total')];
    if (page === 1 && (paging.by === 'cursor' || paging.by === 'link')) {
      const onward = paging.next ? next : nextLink(reply.headers.link ?? '');
      // A flag or a total settles the matter either way, where the pages are followed.
      if (onward === undefined && more === undefined && total === undefined)
        requireWhole(paging, document, items, reply);
    }
    return {
      count: items?.length,
      // Of the items where they are known, since the rest of a page may hold the time or the page's number.
      print: await digest(items ? new TextEncoder().encode(JSON.stringify(items.map(contents))) : reply.bytes),
      ends: items?.length ? [printOf(items[0]), printOf(items.at(-1)!)] : undefined,
      next,
      more: more === undefined ? undefined : !isFalse(more),
      total,
      pages: count('pages')
    };
  };
}

const isFalse = (text = ''): boolean => /^(false|0)$/i.test(text);
const printOf = (item: PathNode): string => JSON.stringify(contents(item));
const labelOf = (key: Counting): Message => message(`paging.${key}`);

function isCounted({ by, total }: Paging): boolean {
  return by === 'page' || by === 'offset' || total !== undefined;
}

/** Many services report a limit or an expired token with status 200. */
function holdsError({ top }: DataDocument): boolean {
  const outer =
    top instanceof JsonNode ? elementsOf(top) : elementsOf(top).flatMap((root) => [root, ...elementsOf(root)]);
  return outer.some(
    (node) => /^(errors?|error_?message|fault)$/i.test(localName(node.name ?? '')) && saysSomething(node)
  );
}

/**
 * A first page with no way onward is the whole list only if it shows that: it has the place for one and leaves it
 * empty, or it holds nothing else that could be one. A wrong path would otherwise pass a part off as the whole.
 */
function requireWhole(paging: Linked, { top }: DataDocument, items: PathNode[] | undefined, reply: Reply): void {
  const { next, nextOptional } = paging;
  const path = next ?? 'Link';
  const leads = leadsIn(top, items);
  const likely = leads.find((lead) => lead.likely);
  if (likely) fail('paging.otherPath', { path, meant: likely.path });
  const leftEmpty = next
    ? spellings(next).some((each) => each.select(top, top).some((node) => !hasElements(node)))
    : reply.headers.link !== undefined;
  if (leftEmpty || nextOptional) return;
  leads.push(...leadsInHeaders(reply), ...(next ? leadsInItem(items?.at(-1), next) : []));
  const others = [...new Set(leads.map((lead) => lead.path))].slice(0, LISTED_LEADS).join(', ');
  if (others) fail('paging.unproven', { path, others });
}

async function refuseNested(document: DataDocument, row: PathNode): Promise<void> {
  const item = outerItem(row);
  if (!item) return;
  const { outlineOf } = await import('./extract/outline');
  const path = outlineOf(document).locate(item)?.rowsPath;
  if (path) fail('paging.nestedIn', { path });
  fail('paging.nested');
}

/** The item of the outermost list that a node lies in. */
function outerItem({ parent }: PathNode): PathNode | undefined {
  if (!parent?.parent) return undefined;
  const listed =
    parent instanceof JsonNode
      ? parent.item || parent.parent.kind === 'array'
      : elementsOf(parent.parent).some((each) => each !== parent && each.name === parent.name);
  return outerItem(parent) ?? (listed ? parent : undefined);
}

function contents(node: PathNode): unknown {
  return [node.attributes, node.children?.map(contents) ?? node.text];
}
