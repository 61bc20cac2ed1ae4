import { message, type Message } from '$lib/messages/message';
import type { ReplayRoute } from './route';
import type { RowAccount } from '$lib/cells/row-account';
import { RowLineage } from './lineage';
import { hasProperty } from '$lib/core/error-codes';

/** By priority: a row that has several outcomes is reported with the earliest. */
export const OUTCOMES = ['rejected', 'new', 'changed', 'deleted', 'unchanged', 'skipped', 'leftOut'] as const;

/** What became of a replayed row. `says` begins with the place that the row had in its load. */
export interface ReplayOutcome {
  kind: (typeof OUTCOMES)[number];
  says: Message;
}

/** A row that no save has taken stays in the list of rejected rows. */
export const isPending = ({ kind }: ReplayOutcome): boolean => kind === 'rejected' || kind === 'leftOut';

/** `reasons` are why each row was set aside, and `accounts` what each cell of the route did with the rows. */
export function outcomesOf(
  route: ReplayRoute,
  reasons: readonly Message[],
  accounts: ReadonlyMap<string, RowAccount>
): ReplayOutcome[] {
  const rowOutcomes: ReplayOutcome[] = [];
  const lineage = new RowLineage(reasons.length);
  const note = (row: number, kind: ReplayOutcome['kind'], cause: Message): void => {
    if (!rowOutcomes[row] || OUTCOMES.indexOf(kind) < OUTCOMES.indexOf(rowOutcomes[row].kind))
      rowOutcomes[row] = { kind, says: inPlaceOf(reasons[row], cause) };
  };
  for (const { cell, source } of route.carriers) {
    const { origins, bad, leftOut = [], outcomes = [] } = accounts.get(cell.id) ?? { bad: [] };
    const rows = lineage.add(cell, source, origins);
    const name = cell.name ?? cell.id;
    for (const [index, reason] of bad) {
      const { code, values } = causeOf(reason);
      const other = code === 'save.conflict' && rowNumberIn(reasons[rows[Number(values!.other) - 1]]);
      note(rows[index], 'rejected', { code, values: other ? { ...values, other } : values });
    }
    for (const [index, step] of leftOut)
      note(rows[index], 'leftOut', message('replay.row.leftOut', { step: step.name, name }));
    outcomes.forEach((outcome, index) => {
      const kind = outcome === 'duplicate' ? 'unchanged' : outcome;
      if (kind !== 'rejected') note(rows[index], kind, message(`replay.row.${kind}`, { name }));
    });
  }
  return reasons.map(
    (reason, row) => rowOutcomes[row] ?? { kind: 'leftOut', says: inPlaceOf(reason, message('replay.row.unsaved')) }
  );
}

/** The number by which a reason names its row. */
export function rowNumberIn(reason: Message): number | undefined {
  if (!hasProperty(reason, 'rowPlace')) return undefined;
  const { code, values } = reason;
  return code === 'at.page' ? rowNumberIn(values!.cause as Message) : Number(values!.row ?? values!.line);
}

/** A reason without the place of its row. */
export function causeOf(reason: Message): Message {
  const cause = reason.values?.cause;
  if (!hasProperty(reason, 'rowPlace')) return reason;
  return typeof cause === 'object' && 'code' in cause ? causeOf(cause) : message('rejected.cause', { cause: cause! });
}

/** Puts the row's place from `reason` before another cause. Its key is left out, as the row may have been corrected. */
export function inPlaceOf(reason: Message | undefined, cause: Message): Message {
  if (!reason || !hasProperty(reason, 'rowPlace')) return cause;
  const { code, values } = reason;
  if (code === 'save.badRow') return message('at.row', { row: values!.row, cause });
  return {
    code,
    values: { ...values, cause: code === 'at.page' ? inPlaceOf(values!.cause as Message, cause) : cause }
  };
}
