import { fail } from '$lib/model/error';
import type { Numbered, Paging } from './paging';
import type { Page } from './paging-page';

/** What the pages so far have said of the whole list. */
export type Known = Pick<Page, 'more' | 'total' | 'pages'>;

/** A page with no items cannot take back a count, and a promise of more stands until items or the flag answer it. */
export function knownAfter(known: Known, page: Page): Known {
  const [first, second] = page.vacancy ? [known, page] : [page, known];
  return {
    total: first.total ?? second.total,
    pages: first.pages ?? second.pages,
    more: page.more ?? (page.vacancy && known.more)
  };
}

/**
 * Many services report a limit or an expired token with status 200, on a page that has no items. `owed` says that
 * earlier pages promised some, and `leadsOn` that this one gives a new cursor or link.
 */
export function refuseVacancy(
  paging: Paging,
  number: number,
  page: Page,
  facts: { owed: boolean; leadsOn: boolean }
): void {
  if (!page.vacancy) return;
  const { listed, news, error } = page.vacancy;
  const { owed, leadsOn } = facts;
  if (news && (error || (owed && !leadsOn))) fail('paging.errorPage', { page: number, text: news });
  if (listed || leadsOn || paging.itemsOptional) return;
  if (owed) fail('paging.owed', { page: number });
  const statedEmpty = number === 1 && (page.total === 0 || page.pages === 0 || page.more === false);
  if (news && !statedEmpty) fail('paging.noList', { page: number, text: news });
}

/** Positions that are numbers point elsewhere once the list has moved under them. */
export function refuseShift(paging: Numbered, number: number, previous: Page, page: Page): void {
  const lastItem = previous.items.at(-1) ?? '';
  const [before, after] = [previous.total, page.total];
  if (before !== undefined && after !== undefined && !previous.vacancy)
    if (after < before || (after > before && page.items.includes(lastItem))) fail('paging.changed', { before, after });
  // A service that counts its items from 1 takes 0 for 1, and then begins the second page an item early.
  const guessed = paging.by === 'offset' && paging.first === undefined;
  if (guessed && number === 2 && page.items[0] === lastItem) fail('paging.overlaps');
}
