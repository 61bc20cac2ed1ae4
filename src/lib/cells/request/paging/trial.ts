import { textOf, type PathNode } from '$lib/io/formats/path';
import type { Scope } from '$lib/formula/term';
import { fail } from '$lib/core/error';
import type { CellContext, CellScope } from '../../cell';
import { askOnce, callOf, readingOf } from '../run';
import type { RequestCell } from '../spec';
import { contentOf, unlessRefused, type Answered } from '../../calls/exchange';
import { likelyFormat } from '$lib/io/formats/detect';
import { isNumbered, pageCall } from './paging';
import type { Numbered } from './schema';
import { hasWord } from './leads';
import { isListItem, likeliestList, ListMemory, outerItem, nodePath, valuesBeside } from './list';
import { sampleItems, type ItemOptions, type ItemSample } from './items';

const MAX_TOTALS_TRIED = 5;

/** The keys of paging that a trial settles. */
export interface PagingFound {
  first: 0 | 1;
  /** The path of the total count, where the pages bear one out. */
  total?: string;
}

interface Sample {
  /** Equal for equal items. */
  prints: string[];
  /** The whole numbers beside the items, by path. */
  numbers: Map<string, number>;
}

const NOTHING: Sample = { prints: [], numbers: new Map() };

type SampleAt = (position: number) => Promise<Sample>;

/** Finds where a service starts counting, and where it gives its total, by asking it for a few pages. */
export async function tryPaging(
  cell: RequestCell,
  scope: Scope & Pick<CellScope, 'reader'>,
  context: CellContext
): Promise<PagingFound> {
  const { paging } = cell;
  if (!paging || !isNumbered(paging)) fail('editor.notReady');
  const [call, reading] = [callOf(cell, scope), readingOf(cell, scope.reader)];
  await scope.tables.open(new Set(call.formulas.flatMap(({ tables }) => [...tables])));
  const ask = (position: number): Promise<Answered> =>
    askOnce(pageCall(paging, call, context.parameters, String(position)), cell, context, reading);
  const look = async ({ reply }: Answered, options: ItemOptions): Promise<ItemSample> => {
    const content = contentOf(reply, reading.encoding);
    const format = reading.format ?? (await likelyFormat(content, context));
    return format === 'xml' || format === 'json'
      ? sampleItems(content, format, context, options)
      : fail('paging.needsFormat');
  };
  const answers = new Map<number, Answered | undefined>();
  for (const position of [0, 1]) answers.set(position, await unlessRefused(ask(position)));
  // If both are refused, the refusal is what the user needs to see.
  if (!answers.get(0) && !answers.get(1)) answers.set(1, await ask(1));
  let path = paging.items ?? reading.rows;
  for (const answer of answers.values()) if (hasBody(answer)) path ??= await likeliestList(await look(answer, {}));
  const memory = new ListMemory(path ?? fail('paging.nothingToTry'));

  const sampleAt: SampleAt = async (position) => {
    if (!answers.has(position)) answers.set(position, await unlessRefused(ask(position)));
    const answer = answers.get(position);
    if (!hasBody(answer)) return NOTHING;
    const rows = await look(answer, { path });
    if (memory.isStranger(rows, rows.items)) return NOTHING;
    // Rows that lie inside another list do not count a page.
    const isNested = !paging.items && rows.items.some(outerItem);
    const { top, items, prints } = isNested
      ? await look(answer, { path, itemOf: (row) => outerItem(row) ?? row })
      : rows;
    const isCount = (node: PathNode): boolean => /^\d+$/.test(textOf(node)) && +textOf(node) !== answer.reply.status;
    const counts = valuesBeside(top, items).filter(isCount);
    return { prints, numbers: new Map(counts.map((node) => [nodePath(node), +textOf(node)])) };
  };
  // A refusal with status 200 can pass for one item, so real lists show first what items look like.
  for (const answer of answers.values()) {
    const sample = hasBody(answer) && (await look(answer, { path }));
    if (sample && sample.items.some(isListItem)) memory.learn(sample, sample.items);
  }
  // A passing refusal of 0 must not be taken for a service that counts from 1.
  if ((await sampleAt(0)).prints.length === 0) answers.delete(0);

  const first = await firstOf(paging, sampleAt);
  return { first, total: await totalOf(paging, first, sampleAt) };
}

const hasBody = (answer: Answered | undefined): answer is Answered => Boolean(answer && answer.reply.status !== 204);

/** A service that counts from 1 refuses 0, has nothing there, or takes it for 1 or for all. */
async function firstOf({ param }: Numbered, sampleAt: SampleAt): Promise<PagingFound['first']> {
  const [{ prints: zero }, { prints: one }] = [await sampleAt(0), await sampleAt(1)];
  if (zero.length + one.length === 0) fail('paging.nothingToTry');
  if (zero.length > 0 && zero[0] !== one[0]) return 0;
  // A service that gives the same for every position may count either way, which will matter once its list grows.
  if (zero.length > 0 && (await sampleAt(2)).prints[0] === one[0]) fail('paging.allAlike', { param });
  return 1;
}

/** A number is the total if the list ends just where it says, and it stays the same from page to page. */
async function totalOf({ by, maxPages }: Numbered, first: number, sampleAt: SampleAt): Promise<string | undefined> {
  const { prints, numbers } = await sampleAt(first);
  const size = prints.length;
  const positionOf = (page: number): number => first + (by === 'page' ? page : page * size);
  // In a list of one page, the page's size or its own count would pass too, so only there the name must tell.
  const candidates = [...numbers]
    .filter(([path, total]) => (total > size ? total <= size * maxPages : total === size && hasWord(path, 'total')))
    .sort(([a], [b]) => Number(hasWord(b, 'total')) - Number(hasWord(a, 'total')));
  for (const [path, total] of candidates.slice(0, MAX_TOTALS_TRIED)) {
    const pages = Math.ceil(total / size);
    const last = await sampleAt(positionOf(pages - 1));
    if (last.numbers.get(path) !== total || last.prints.length !== total - (pages - 1) * size) continue;
    const beyond = await sampleAt(positionOf(pages));
    const ends = beyond.prints.every((print) => last.prints.includes(print) || prints.includes(print));
    const steady = pages > 1 ? last.prints[0] !== prints[0] : beyond.numbers.get(path) === total;
    if (ends && steady) return path;
  }
  return undefined;
}
