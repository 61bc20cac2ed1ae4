import type { Label, Language, Message } from '$lib/messages/message';
import { loadLocale, formatMessage } from '$lib/messages/wording';
import type { Column, Values } from '$lib/core/values/value';
import { inZone } from '$lib/core/time/zone-text';
import type { SaveCounts } from '$lib/core/types/table';

/** What `attr` reads in the cells that follow an `onError`. They are empty until a cell has failed. */
export const FAILURE_ATTRIBUTES: readonly Column[] = [
  ...['CELL', 'NAME', 'MESSAGE'].map((name): Column => ({ name: `ERROR_${name}`, type: 'text' })),
  ...['ATTEMPTS', 'ROWS', 'NEW', 'CHANGED', 'REJECTED'].map((name): Column => ({
    name: `ERROR_${name}`,
    type: 'integer'
  }))
];

export interface Failure {
  cell: string;
  name: Label;
  cause: Message;
  attempts: number;
  /** In the input of the failed attempt. */
  rows: number;
  /** The cell's, in this run. */
  totals?: { saved?: SaveCounts; rejected?: number };
}

export async function failureValues(failure: Failure, language: Language, timeZone: string): Promise<Values> {
  await loadLocale(language);
  const { totals } = failure;
  return {
    ERROR_CELL: failure.cell,
    ERROR_NAME: formatMessage(failure.name, language),
    ERROR_MESSAGE: formatMessage(inZone(failure.cause, timeZone), language),
    ERROR_ATTEMPTS: String(failure.attempts),
    ERROR_ROWS: String(failure.rows),
    ERROR_NEW: String(totals?.saved?.new ?? 0),
    ERROR_CHANGED: String(totals?.saved?.changed ?? 0),
    ERROR_REJECTED: String(totals?.rejected ?? 0)
  };
}
