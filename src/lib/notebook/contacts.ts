import { secretNames } from '$lib/cells/calls/contacts';
import type { Cell } from '$lib/cells';

/** A place outside the workspace that a cell reaches. */
export interface Contact {
  /** An origin, or a mail address. */
  place: string;
  /** `sends` where the cell's job is to hand data over. */
  way: 'asks' | 'sends' | 'mails';
  /** The names of the secrets that it would take there. */
  secrets?: string[];
}

/** Complete, because no parameter or next link can change a cell's origin, and no formula its recipients. */
export function contactsOf(cell: Cell): Contact[] {
  if (cell.kind !== 'request' && cell.kind !== 'http' && cell.kind !== 'notify') return [];
  if (cell.kind === 'notify' && cell.via === 'email') return cell.to.map((place) => ({ place, way: 'mails' }));
  if (!cell.url || (cell.kind === 'notify' && cell.via === 'browser')) return [];
  const way = cell.kind === 'request' ? 'asks' : 'sends';
  const secrets = secretNames(cell);
  return [{ place: new URL(cell.url).origin, way, ...(secrets.length > 0 && { secrets }) }];
}
