import { message, type Message } from '$lib/messages/message';
import { rowText } from './cut-sheet';
import type { OpenSheet, SheetOptions } from './open-sheet';

const QUOTED = 3;

/** Says which totals were left out, so that a row mistaken for one does not go unseen. */
export function leftOut({ totals }: OpenSheet, options: SheetOptions): Message | undefined {
  if (options.totals !== 'skip' || totals.length === 0) return undefined;
  const texts = totals.slice(0, QUOTED).map(rowText).join('; ') + (totals.length > QUOTED ? '; …' : '');
  return message('extract.leftOut', { count: totals.length, texts });
}
