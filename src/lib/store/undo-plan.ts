import { message, type Message } from '$lib/messages/message';
import { attributeIndex, type ObjectType } from '$lib/model/object-type';
import { referringTables, rowsInUse } from '$lib/model/references';
import { fitsType } from '$lib/model/spelling';
import { keyText, type RowId, type TableChanges, type TableReader, type Tables } from '$lib/model/table';
import type { Row, Value } from '$lib/model/value';
import { suppliersOf } from './existence';
import { Footprints } from './footprint';
import type { Table } from './table';
import type { Workspace } from './workspace';

/** What an undo makes of one row. One that it removes gets its values back too, for an earlier run's undo to find. */
export interface Reversal {
  kind: 'remove' | 'restore' | 'revive';
  row: Row;
}

export interface TableUndo {
  reversals: Map<RowId, Reversal>;
  /** The run's rows that stay as they are: the writer who changed one since, or another reason. */
  spared: Map<RowId, { writer: string } | Message>;
}

/** By table. */
export type UndoPlan = Map<string, TableUndo>;

/** Works out how to take back a run's rows without losing another's write, doubling a key or breaking a reference. */
export async function planUndo(workspace: Workspace, run: string): Promise<UndoPlan> {
  const footprints = new Footprints(workspace.storage);
  const footprint = [...(await footprints.of(run))].filter(([id]) => workspace.types.has(id));
  await workspace.open(footprint.flatMap(([id]) => [id, ...referringTables(workspace.types, id)]));
  const plan: UndoPlan = new Map();
  for (const [tableId, rows] of footprint) {
    const table = workspace.table(tableId);
    const undo: TableUndo = { reversals: new Map(), spared: new Map() };
    plan.set(tableId, undo);
    for (const [id, earlier] of rows) {
      // The type was deleted since, and made again.
      if (id > table.head.lastId) continue;
      const { values, meta } = table.stored(id);
      if (meta.deleted && !earlier.live) continue;
      const writer = meta.writer === run ? run : await footprints.author(run, tableId, id, meta.writer);
      const row = table.type.attributes.map(({ name }, at) =>
        Object.hasOwn(earlier.values, name) ? earlier.values[name] : values[at]
      );
      const unfit =
        earlier.live && Object.keys(earlier.values).find((name) => !fits(table.type, name, earlier.values[name]));
      const shared =
        !earlier.live &&
        (meta.aliases || meta.fieldStamps) &&
        suppliersOf(meta).some((each) => each !== meta.origin && each !== workspace.head.replica);
      if (writer !== run) undo.spared.set(id, { writer });
      else if (shared) undo.spared.set(id, message('undo.suppliedElsewhere'));
      else if (unfit) undo.spared.set(id, message('undo.typeChanged', { name: unfit }));
      else if (!earlier.live) undo.reversals.set(id, { kind: 'remove', row });
      else if (meta.deleted) undo.reversals.set(id, { kind: 'revive', row });
      else if (!sameRow(row, values)) undo.reversals.set(id, { kind: 'restore', row });
    }
  }
  // A row that stays may in turn hold others back.
  while ([...plan.keys()].some((id) => spareConflicts(workspace, plan, id)));
  return plan;
}

/** Whether a value from before a change of the type still has an attribute that can hold it. */
function fits({ attributes }: ObjectType, name: string, value: Value): boolean {
  const attribute = attributes.find((each) => each.name === name);
  return attribute !== undefined && fitsType(attribute, value);
}

export function changesOf(table: Table, { reversals }: TableUndo): TableChanges {
  const all = [...reversals];
  return {
    table: table.type.id,
    inserts: [],
    updates: all.flatMap(([id, { kind, row }]) =>
      kind === 'remove' && sameRow(row, table.row(id)!) ? [] : { id, row }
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
  for (const { id, row } of updates) {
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
