import type { Cell } from '$lib/cells';
import { message, type Message } from '$lib/messages/message';
import type { Problem } from '$lib/core/documents/document';
import type { Names } from './cell-view';
import { viewOf } from './views';
import { hasFlow } from '$lib/cells/flow';

/** What a cell does, in the order in which it does it. */
export function sentencesOf(cell: Cell, names: Names): Message[] {
  const { next, onError, retries } = cell;
  const sentences = [...viewOf(cell).sentences(cell, names)];
  const jump = hasFlow(cell, 'branch') ? 'cell.otherwise' : 'cell.then';
  if (retries?.count) sentences.push(message('cell.retries', { count: retries.count }));
  if (next) sentences.push(next === 'end' ? message(`${jump}End`) : message(jump, { next: names.cell(next) }));
  if (onError) sentences.push(message('cell.onError', { next: names.cell(onError) }));
  return sentences;
}

/** A mistake with its place, for where no field shows it. */
export function placed({ path, message: cause }: Problem): Message {
  const [list, index, ...rest] = path;
  if (list === 'steps' && typeof index === 'number')
    return message('at.step', { step: index + 1, cause: placed({ path: rest, message: cause }) });
  const field = path.findLast((key) => typeof key === 'string');
  return field === undefined ? cause : message('at.field', { field, cause });
}
