import { readDataDocument, rowFinder, spellings, textOf, type DataDocument } from '$lib/io/formats/document';
import { hasElements, type PathNode } from '$lib/io/formats/path';
import { excerpt, message, type Message } from '$lib/messages/message';
import { digest } from '$lib/core/digest';
import { fail, inField } from '$lib/core/error';
import type { HttpResponse } from '$lib/io/http/transport';
import { contentOf, type ExpectedBody } from '../../calls/exchange';
import type { Paging } from './schema';
import { leadsOf, type Lead } from './leads';
import { likeliestList, ListMemory, outerItem, type Vacancy } from './list';

const PATH_KEYS = ['items', 'more', 'total', 'pages', 'next'] as const;
type PathKey = (typeof PATH_KEYS)[number];
type Counting = Exclude<PathKey, 'next'>;

/** How the pages will be read. `rows` is the extract's path. */
export interface PageFormat extends ExpectedBody {
  rows?: string;
}

/** What a page says of the whole list. */
interface Stated {
  next?: string;
  more?: boolean;
  total?: number;
  pages?: number;
}

export interface ListPage extends Stated {
  count?: number;
  /** Equal for two pages that hold the same. */
  print: string;
  /** Each of its items, likewise. */
  items: string[];
  /** Where it has no items. */
  vacancy?: Vacancy;
  /** Where it has some items and no way onward, an error that it reports beside them. */
  error?: string;
  /** On a first page that lacks even the place for a way onward, the values that may be one. */
  leads?: Lead[];
}

/** What must still be known before the pages can be followed. */
export function pagingLacks(paging: Paging, { format, rows }: PageFormat): Message | undefined {
  const hasPaths = PATH_KEYS.some((key) => key in paging);
  if (format !== 'xml' && format !== 'json')
    return isCounted(paging) || hasPaths ? message('paging.needsFormat') : undefined;
  return isCounted(paging) && !paging.items && !rows ? message('paging.needsItems') : undefined;
}

export interface PageReader {
  /** Reads the pages of one list, in order. */
  read(reply: HttpResponse, number: number, position: string | undefined): Promise<ListPage>;
  /** The items of a reply that may or may not be one of those pages, as `ListPage` has them. */
  itemsIn(reply: HttpResponse): string[];
}

/** Checks the paths once. The result makes a reader for each list that the cell reads. */
export function pageReaders(paging: Paging, { format, encoding, rows }: PageFormat): () => PageReader {
  const readable = format === 'xml' || format === 'json' ? format : undefined;
  const sources: Partial<Record<PathKey, string>> = { ...paging, items: paging.items ?? (readable && rows) };
  const paths = new Map(
    PATH_KEYS.filter((key) => sources[key]).map((key) => [key, inField(key, () => rowFinder(sources[key]!))])
  );

  function statedIn(document: DataDocument, page: number, hasItems: boolean): Stated {
    const absent = (key: Counting): never => refuseAbsent(key, page, sources[key]!);
    const said = (key: PathKey): string | undefined => {
      const text = paths.get(key)?.(document).map(textOf).at(-1) || undefined;
      const owed = page === 1 && key !== 'next' && paths.has(key) && hasItems;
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
    return {
      next: said('next'),
      more: more === undefined ? undefined : !/^(false|0)$/i.test(more),
      total: count('total'),
      pages: count('pages')
    };
  }

  return () => {
    let memory: ListMemory | undefined;
    const found = (document: DataDocument): PathNode[] =>
      memory ? (paths.get('items') ?? rowFinder(memory.path))(document) : [];
    const documentOf = (reply: HttpResponse): DataDocument | undefined =>
      readable && reply.status !== 204 ? readDataDocument(contentOf(reply, encoding), readable) : undefined;

    return {
      itemsIn(reply) {
        const document = documentOf(reply);
        const items = document && found(document);
        return !items || memory?.isStranger(document, items) ? [] : items.map(printOf);
      },
      async read(reply, number, position) {
        if (reply.status === 204)
          return { count: 0, print: '', items: [], vacancy: { listed: true, news: [], text: '', error: false } };
        const document = documentOf(reply);
        if (!document) return { print: await digest(reply.bytes), items: [] };
        // A list that nothing names serves to notice a page of another kind, but counts nothing.
        const named = sources.items !== undefined;
        const path = number === 1 && (sources.items ?? (await likeliestList(document)));
        if (path) memory = new ListMemory(path, paging.endValues);
        let items = found(document);
        if (memory?.isStranger(document, items)) items = [];
        else if (items.length === 0 && paging.items && rows && rowFinder(rows)(document).length > 0)
          refuseAbsent('items', number, paging.items);
        if (isCounted(paging) && !paging.items && items.length > 0) await refuseNested(document, items[0]);

        const stated = statedIn(document, number, !named || items.length > 0);
        const read = [...paths].flatMap(([key, find]) => (key === 'items' ? [] : find(document)));
        const vacancy = items.length === 0 ? memory?.vacancy(document, read, position) : undefined;
        const stops = items.length > 0 && paths.has('next') && !stated.next;
        const error = stops ? memory?.errorBeside(document, items) : undefined;
        if (items.length > 0) memory?.learn(document, items);
        const prints = items.map(printOf);
        const inDoubt = number === 1 && lacksPlaceForNext(paging, document, reply);
        return {
          ...stated,
          count: named ? items.length : undefined,
          // Of the items where they are known, since the rest of a page may hold the time or the page's number.
          print: await digest(named ? new TextEncoder().encode(prints.join()) : reply.bytes),
          items: prints,
          vacancy,
          error,
          leads: inDoubt ? leadsOf(document.top, items, reply, sources.next) : undefined
        };
      }
    };
  };
}

export const printOf = (item: PathNode): string => JSON.stringify(contents(item));
const labelOf = (key: Counting): Message => message(`paging.${key}`);

function refuseAbsent(key: Counting, page: number, path: string): never {
  fail('paging.absent', { page, key: labelOf(key), path });
}

function isCounted({ by, total }: Paging): boolean {
  return by === 'page' || by === 'offset' || total !== undefined;
}

/** A null or an empty value at `next` shows that the path is right, as a Link header of any kind does. */
function lacksPlaceForNext(paging: Paging, { top }: DataDocument, { headers }: HttpResponse): boolean {
  if (paging.by === 'page' || paging.by === 'offset') return false;
  if (!paging.next) return headers.link === undefined;
  return !spellings(paging.next).some((each) => each.select(top, top).some((node) => !hasElements(node)));
}

async function refuseNested(document: DataDocument, row: PathNode): Promise<void> {
  const item = outerItem(row);
  if (!item) return;
  const { outlineOf } = await import('../../extract/inspect/outline');
  const path = outlineOf(document).locate(item)?.rowsPath;
  if (path) fail('paging.nestedIn', { path });
  fail('paging.nested');
}

function contents(node: PathNode): unknown {
  return [node.attributes, node.children?.map(contents) ?? node.text];
}
