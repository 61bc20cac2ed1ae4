import { RowRules } from '$lib/validation/row-rules';
import { message, type Message, type Wording } from '$lib/messages/message';
import { attributeIndex, type ObjectType } from '$lib/core/types/object-type';
import { referringTables, rowsInUse } from '$lib/core/types/references';
import { fitsType } from '$lib/core/values/spelling';
import {
  keyText,
  type RowId,
  type RowUpdate,
  type TableChanges,
  type TableReader,
  type Tables
} from '$lib/core/types/table';
import type { Row, Value, Values } from '$lib/core/values/value';
import { suppliersOf } from '$lib/store/commits/existence';
import { BY_SYNC } from '$lib/store/commits/commit-group';
import { footprintOf, type Earlier } from '$lib/store/commits/footprint';
import { BY_HAND } from '$lib/store/format';
import { contradictions } from '../tables/rows';
import type { Table } from '$lib/store/pages/table';
import type { Workspace } from '$lib/store/workspace';

/** What an undo makes of one row. One that it removes gets its values back too, for an earlier run's undo to find. */
export interface Reversal {
  kind: 'remove' | 'restore' | 'revive';
  row: Row;
  stamps?: Earlier['stamps'];
}

export interface TableUndo {
  reversals: Map<RowId, Reversal>;
  /** The run's rows that stay as they are: the writer who changed one since, or another reason. */
  spared: Map<RowId, { writer: string } | Message>;
}

/** By table. */
export type UndoPlan = Map<string, TableUndo>;

/** Works out how to take back these runs' rows without losing another's write, doubling a key or breaking a reference. */
export async function planUndo(workspace: Workspace, runs: readonly string[]): Promise<UndoPlan> {
  const footprint = [...(await footprintOf(workspace, runs))].filter(([id]) => workspace.types.has(id));
  await workspace.open(footprint.flatMap(([id]) => [id, ...referringTables(workspace.types, id)]));
  const plan: UndoPlan = new Map();
  for (const [tableId, rows] of footprint) {
    const table = workspace.table(tableId);
    const rules = new RowRules(table.type, {
      tables: workspace,
      timeZone: workspace.timeZone,
      now: () => workspace.now()
    });
    await workspace.open(rules.tables);
    const deleterOf = deletersOfKeys(table);
    const undo: TableUndo = { reversals: new Map(), spared: new Map() };
    plan.set(tableId, undo);
    for (const [id, earlier] of rows) {
      // The type was deleted since, and made again.
      if (id > table.lastId) continue;
      const { values, meta } = table.stored(id);
      const { live = !meta.deleted, changedBy } = earlier;
      const row = table.type.attributes.map(({ name }, at) =>
        Object.hasOwn(earlier.values, name) ? earlier.values[name] : values[at]
      );
      const kind = meta.deleted ? live && 'revive' : live ? !sameRow(row, values) && 'restore' : 'remove';
      const unfit = live && Object.keys(earlier.values).find((name) => !fits(table.type, name, earlier.values[name]));
      const writer = kind === 'revive' ? deleterOf(id, row) : kind ? undefined : changedBy;
      const contradiction = kind && changedBy && !unfit && contradictionIn(rules, row, earlier.values);
      const shared =
        kind === 'remove' &&
        (meta.aliases || meta.fieldStamps) &&
        suppliersOf(meta).some((each) => each !== meta.origin && each !== workspace.head.replica);
      if (writer) undo.spared.set(id, { writer });
      else if (shared) undo.spared.set(id, message('undo.suppliedElsewhere'));
      else if (unfit) undo.spared.set(id, message('undo.typeChanged', { name: unfit }));
      else if (contradiction) undo.spared.set(id, message('undo.contradicts', { cause: contradiction }));
      else if (kind) undo.reversals.set(id, { kind, row, stamps: earlier.stamps });
    }
  }
  // A row that stays may in turn hold others back.
  while ([...plan.keys()].some((id) => spareConflicts(workspace, plan, id)));
  return plan;
}

/** Who, if anyone but a run, has deleted a later row with the key of this deleted one. That deletion stands. */
function deletersOfKeys(table: Table): (id: RowId, row: Row) => string | undefined {
  const key = table.type.keys[0]?.map((name) => attributeIndex(table.type, name));
  const textOf = (row: Row): string => keyText(key.map((at) => row[at]));
  let deletions: Map<string, { writer: string; sequence: number }> | undefined;
  return (id, row) => {
    if (!key) return undefined;
    deletions ??= new Map(
      table.writtenAfter(0, Infinity).ids.flatMap((other) => {
        const { values, meta } = table.stored(other);
        return meta.deleted && [BY_HAND, BY_SYNC].includes(meta.writer) ? [[textOf(values), meta] as const] : [];
      })
    );
    const deletion = deletions.get(textOf(row));
    return deletion && deletion.sequence > table.stored(id).meta.sequence ? deletion.writer : undefined;
  };
}

/** A row that mixes earlier values with later ones has never been checked as a whole. */
function contradictionIn(rules: RowRules, row: Row, restored: Values): Wording | undefined {
  return (rules.violations(row)[0] ?? contradictions(rules, row, Object.keys(restored))[0])?.message;
}

/** Whether a value from before a change of the type still has an attribute that can hold it. */
function fits({ attributes }: ObjectType, name: string, value: Value): boolean {
  const attribute = attributes.find((each) => each.name === name);
  return attribute !== undefined && fitsType(attribute, value);
}

export function changesOf(table: Table, { reversals }: TableUndo): TableChanges & { updates: RowUpdate[] } {
  const all = [...reversals];
  return {
    table: table.type.id,
    inserts: [],
    updates: all.flatMap(([id, { kind, row, stamps }]) =>
      kind === 'remove' && sameRow(row, table.row(id)!) ? [] : { id, row, stamps }
    ),
    deletes: all.flatMap(([id, { kind }]) => (kind === 'remove' ? id : []))
  };
}

/** Gives whether it found any. */
function spareConflicts(workspace: Workspace, plan: UndoPlan, tableId: string): boolean {
  const table = workspace.table(tableId);
  const undo = plan.get(tableId)!;
  const after = (id: string): TableReader => undone(workspace.table(id), plan.get(id));
  const { types, library } = workspace;
  const tables: Tables = {
    types,
    library,
    open: (ids) => workspace.open(ids),
    table: (id) => (id === tableId ? table : after(id))
  };
  const changes = changesOf(table, undo);
  const updates = changes.updates.filter(({ id }) => undo.reversals.get(id)!.kind !== 'remove');
  const conflicts = rowsInUse(tables, { ...changes, updates });

  const { attributes } = table.type;
  const keys = table.type.keys.map((key) => ({
    key,
    positions: key.map((name) => attributeIndex(table.type, name)),
    taken: new Set<string>()
  }));
  const own = after(tableId);
  // Of two rows that would come back with one key, the later one does.
  for (const { id, row } of updates.toSorted((a, b) => b.id - a.id)) {
    for (const { key, positions, taken } of keys) {
      const values = positions.map((at) => row[at]);
      const keeps = (other: RowId): boolean =>
        other !== id && positions.every((at) => own.row(other)?.[at] === row[at]);
      const holders = table.find(key, values);
      if (!holders.includes(id) && (holders.some(keeps) || taken.has(keyText(values))))
        conflicts.set(id, message('undo.keyTaken', { key: key.join(', ') }));
      taken.add(keyText(values));
    }
    attributes.forEach(({ label, to, required }, at) => {
      if (row[at] === null ? required : to && !after(to).row(row[at] as RowId))
        conflicts.set(id, message(row[at] === null ? 'undo.nowRequired' : 'undo.targetGone', { attribute: label }));
    });
  }
  for (const [id, reason] of conflicts) {
    undo.reversals.delete(id);
    undo.spared.set(id, reason);
  }
  return conflicts.size > 0;
}

/** A table's rows as the undo would leave them. It is not searched by key. */
function undone(table: Table, undo: TableUndo | undefined): TableReader {
  if (!undo) return table;
  const row = (id: RowId): Row | undefined => {
    const reversal = undo.reversals.get(id);
    return reversal ? (reversal.kind === 'remove' ? undefined : reversal.row) : table.row(id);
  };
  return {
    type: table.type,
    row,
    ids: () => [...new Set([...table.ids(), ...undo.reversals.keys()])].filter(row),
    find: (attributes, values) => table.find(attributes, values)
  };
}

const sameRow = (a: Row, b: Row): boolean => a.every((value, at) => value === b[at]);
