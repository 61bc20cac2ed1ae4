import { excerpt, message, type Label, type Message } from '$lib/messages/message';
import type { Attribute } from '$lib/core/types/object-type';
import { fitsType } from '$lib/core/values/spelling';
import { describeKey, shownValue, type RowId } from '$lib/core/types/table';
import type { Row, Value } from '$lib/core/values/value';
import { revertMark } from '../schedules/revert-mark';
import { rulesUsing } from '../sync/rules/uses';
import { valuesReplacedBy } from '$lib/store/commits/footprint';
import { reopenedWithout, runOfEntry } from '$lib/store/repositories/rejected';
import type { Table } from '$lib/store/pages/table';
import { runName, undoRun } from './undo';
import { planUndo, type Reversal, type TableUndo } from './plan';
import { undoScope } from './scope';
import { undoVariables, type VariableUndo } from '$lib/store/repositories/variables';
import type { Workspace } from '$lib/store/workspace';
import { shortened } from '../editor/cell-preview';
import { authorOf, type Author } from '../history/run-cards';

const ROWS_SHOWN = 100;
const SPARED_SHOWN = 1000;

/** An attribute's two values, with references as their keys. */
export interface Difference {
  field: Attribute;
  from?: Value;
  to: Value;
}

export interface ListedRows {
  count: number;
  /** The first of them. */
  rows: { key: string; differences?: Difference[]; reason?: Message }[];
}

export interface UndoGroup extends ListedRows {
  kind: Reversal['kind'] | 'spared';
}

export interface UndoPreview {
  /** The later runs that stand in the way, from the latest. The rest tells of undoing them too. */
  later: { id: string; name: Message; pruned: boolean }[];
  tables: { id: string; name: Label; groups: UndoGroup[] }[];
  others: Message[];
}

export async function undoPreview(workspace: Workspace, run: string): Promise<UndoPreview> {
  const { load, later } = await undoScope(workspace, run);
  const runs = [...load, ...later];
  const tables = [...(await planUndo(workspace, runs))].map(async ([tableId, undo]) => {
    const table = workspace.table(tableId);
    const groups = [...reversalGroups(workspace, table, undo), await sparedGroup(workspace, table, undo)];
    return { id: tableId, name: table.type.label, groups: groups.filter(({ count }) => count > 0) };
  });
  const marks = (await revertMark(workspace, runs)).says;
  const replays = load.length > 1 ? [message('undo.withReplays', { count: load.length - 1 })] : [];
  const reopened = [...(await reopenedWithout(workspace, runs)).keys()];
  if (reopened.some((entry) => !runs.includes(runOfEntry(entry)))) replays.push(message('undo.waitAgain'));
  const touched = (await Promise.all(tables)).filter(({ groups }) => groups.length > 0);
  const rules = (await Promise.all(touched.map((table) => rulesUsing(workspace, table.id)))).flat();
  const synced = [...new Set(rules.map(({ name }) => name))].map((name) => message('undo.synced', { name }));
  const named = later.toReversed().map(async (id) => {
    const name = await runName(workspace, id);
    return { id, name, pruned: name.code === 'undo.prunedRun' };
  });
  return {
    later: await Promise.all(named),
    tables: touched,
    others: [...(await undoVariables(workspace, runs)).flatMap(variableWords), ...marks, ...replays, ...synced]
  };
}

/** The stored values that a run replaced, by table, whatever has become of those rows since. */
export async function changedValues(workspace: Workspace, run: string): Promise<(ListedRows & { name: Label })[]> {
  const replaced = [...(await valuesReplacedBy(workspace, run))].filter(([table]) => workspace.types.has(table));
  await workspace.open(replaced.map(([table]) => table));
  return replaced.flatMap(([tableId, changed]) => {
    const table = workspace.table(tableId);
    const rows = [...changed].slice(0, ROWS_SHOWN).map(([row, { before, after }]) => ({
      key: keyOf(workspace, table, row),
      differences: table.type.attributes
        .filter(({ name }) => Object.hasOwn(before, name))
        .map((field) => differenceOf(workspace, field, before[field.name], after[field.name]))
    }));
    return rows.length > 0 ? { name: table.type.label, count: changed.size, rows } : [];
  });
}

/** A value from before a change of type is shown as the text that it was. */
export function differenceOf(workspace: Workspace, field: Attribute, from: Value | undefined, to: Value): Difference {
  const shown = (value: Value): Value =>
    shortened([fitsType(field, value) ? shownValue(workspace, field.to, value) : value])[0];
  const fits = fitsType(field, from ?? null) && fitsType(field, to);
  return {
    field: fits ? field : { ...field, type: 'text', to: undefined },
    from: from === undefined ? undefined : shown(from),
    to: shown(to)
  };
}

function reversalGroups(workspace: Workspace, table: Table, { reversals }: TableUndo): UndoGroup[] {
  const differences = (now: Row, then: Row): Difference[] =>
    table.type.attributes.flatMap((field, at) =>
      now[at] === then[at] ? [] : differenceOf(workspace, field, now[at], then[at])
    );
  return (['remove', 'restore', 'revive'] as const).map((kind) => {
    const all = [...reversals].filter(([, reversal]) => reversal.kind === kind);
    const rows = all.slice(0, ROWS_SHOWN).map(([id, { row }]) => ({
      key: keyOf(workspace, table, id),
      differences: kind === 'restore' ? differences(table.row(id)!, row) : undefined
    }));
    return { kind, count: all.length, rows };
  });
}

async function sparedGroup(workspace: Workspace, table: Table, { spared }: TableUndo): Promise<UndoGroup> {
  const authors = new Map<string, Author>();
  const rows: UndoGroup['rows'] = [];
  for (const [id, why] of [...spared].slice(0, SPARED_SHOWN)) {
    if ('writer' in why && !authors.has(why.writer)) authors.set(why.writer, await authorOf(workspace, why.writer));
    const reason = 'writer' in why ? message('undo.changedSince', { writer: authors.get(why.writer)!.says }) : why;
    rows.push({ key: keyOf(workspace, table, id), reason });
  }
  return { kind: 'spared', count: spared.size, rows };
}

function variableWords({ key, now, before, changedSince }: VariableUndo): Message | [] {
  const name = key.slice(key.indexOf('/') + 1);
  const shown = (value: Value | undefined): Message | string =>
    value === undefined ? message('undo.default') : value === null ? message('history.empty') : excerpt(String(value));
  if (changedSince) return message('undo.variableSpared', { name });
  return now === before ? [] : message('undo.variable', { name, from: shown(now), to: shown(before) });
}

function keyOf(workspace: Workspace, table: Table, id: RowId): string {
  const { type } = table;
  return type.keys.length > 0 ? describeKey(workspace, type, type.keys[0], table.stored(id).values) : `#${id}`;
}

/** Undoes a run, with the later runs in `along` that the preview named, and moves its schedule's mark back. */
export function undoLoad(workspace: Workspace, run: string, along: string[]): Promise<void> {
  return undoRun(workspace, run, revertMark, along);
}
