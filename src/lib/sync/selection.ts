import { attributeIndex, type ObjectType } from '$lib/model/object-type';
import type { RowId } from '$lib/model/table';
import type { Row } from '$lib/model/value';
import { globalIdsOf, type RowMeta } from '$lib/store/page';
import { timeOf } from '$lib/store/stamp';
import type { Workspace } from '$lib/store/workspace';
import { readCarried } from './carried';
import { addChains } from './causes';
import { compileFilter, type Filter } from './filter';
import { BATCH_LENGTH, BATCH_ROWS, type Reply, type Request } from './protocol';
import { shown, toWire, type StoredTables, type WireRow } from './wire';

/** A filter as a test of a table's stored rows. */
export function rowTest(
  workspace: Workspace,
  tables: StoredTables,
  type: ObjectType,
  { filter, timeZone }: { filter: Filter | null; timeZone: string }
): (row: Row) => boolean {
  const { reads, test } = compileFilter(filter, type.attributes, {
    tables: workspace,
    timeZone,
    now: () => workspace.now()
  });
  const positions = reads.map((name) => attributeIndex(type, name));
  return (row) => test(positions.map((at) => shown(toWire(tables, type.attributes[at].to, row[at]))));
}

/** The next rows written to an open table. `position` also passes those that are not selected. */
export async function changedRows(workspace: Workspace, request: Request<'changes'>): Promise<Reply<'changes'>> {
  const shared = await sharedRows(workspace, request);
  const table = workspace.table(request.table);
  const { ids, count } = table.writtenAfter(request.after, request.limit, request.except);
  const read = reader(workspace, request, shared, request.changed);
  const rows: WireRow[] = [];
  let [taken, length] = [0, 0];
  while (taken < ids.length && length < BATCH_LENGTH) {
    const row = read(ids[taken++]);
    if (!row) continue;
    rows.push(row);
    for (const value of row.values) length += typeof value === 'string' ? value.length + 3 : 5;
  }
  const reached = taken === 0 ? request.after : table.stored(ids[taken - 1]).meta.sequence;
  const position = taken === count ? table.sequence : reached;
  await addChains(workspace, request.table, rows);
  return { rows, position, remaining: count - taken };
}

/** Rows of an open table by id or global id, the deleted ones first. */
export async function namedRows(workspace: Workspace, request: Request<'rows'>): Promise<Reply<'rows'>> {
  const shared = await sharedRows(workspace, request);
  const table = workspace.table(request.table);
  const ids = new Set([
    ...request.ids.filter((id) => id > table.dropped && id <= table.head.lastId),
    ...request.globalIds.flatMap((globalId) => table.findGlobal(globalId))
  ]);
  const read = reader(workspace, request, shared);
  const rows = [...ids].slice(0, BATCH_ROWS).flatMap((id) => read(id) ?? []);
  await addChains(workspace, request.table, rows);
  return { rows: rows.sort((a, b) => Number(b.deleted) - Number(a.deleted)) };
}

async function sharedRows(
  workspace: Workspace,
  request: Request<'rows'> | Request<'changes'>
): Promise<(id: RowId) => boolean> {
  const { table, filter, counterpart } = request;
  const selects = filter !== null || ('changed' in request && request.changed !== undefined);
  return selects && counterpart ? readCarried(workspace, table, counterpart) : () => false;
}

function reader(
  workspace: Workspace,
  request: Request<'rows'> | Request<'changes'>,
  shared: (id: RowId) => boolean,
  changed?: [number, number]
): (id: RowId) => WireRow | undefined {
  const table = workspace.table(request.table);
  const { type } = table;
  const positions = request.columns.map((name) => attributeIndex(type, name));
  const passes = rowTest(workspace, workspace, type, request);
  return (id) => {
    const { values, meta } = table.stored(id);
    const selected = passes(values) && (!changed || changedWithin(meta, changed));
    if (!selected && !meta.deleted) return undefined;
    const row: WireRow = {
      id,
      globalIds: globalIdsOf(meta),
      deleted: meta.deleted,
      stamp: meta.stamp,
      fieldStamps: meta.fieldStamps,
      values: positions.map((at) => (selected ? toWire(workspace, type.attributes[at].to, values[at]) : null))
    };
    if (!selected) row.outside = shared(id) ? 'shared' : 'unknown';
    return row;
  };
}

function changedWithin({ stamp, fieldStamps }: RowMeta, [from, to]: [number, number]): boolean {
  const time = Math.max(timeOf(stamp), ...Object.values(fieldStamps ?? {}).map(timeOf));
  return time >= from && time < to;
}
