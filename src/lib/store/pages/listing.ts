import { headingOf, presented } from '$lib/table/view/output-sheet';
import { rowsAt, select } from '$lib/table/view/query';
import type { ColumnReader, Sheet } from '$lib/table/view/sheet';
import { today } from '$lib/core/time/calendar';
import type { ObjectType } from '$lib/core/types/object-type';
import { shownValue, type Tables } from '$lib/core/types/table';
import type { Column, Row } from '$lib/core/values/value';
import { BY_HAND, BY_SETUP } from '../format';
import { PAGE_SIZE } from './page';
import type { Table } from './table';
import type { Workspace } from '../workspace';

/** A table as of one commit, in its type's order, with references as their keys. */
export interface Listing {
  type: ObjectType;
  count: number;
  rows(from?: number, to?: number): Generator<Row>;
}

export type TableSheet = Sheet & { type: ObjectType };

const sheets = new WeakMap<Table, { version: string; sheet: TableSheet }>();

export async function listTable(workspace: Workspace, id: string): Promise<Listing> {
  const sheet = await tableSheet(workspace, id);
  const { positions } = await select(sheet, {}, { today: today(workspace.now(), 'UTC'), timeZone: 'UTC' });
  return {
    type: sheet.type,
    count: positions.length,
    rows: (from, to) => rowsAt(sheet, sheet.columns, positions.subarray(from, to))
  };
}

/** A table as of the latest commit. It reads the pages where they are, and is the same object until they change. */
export async function tableSheet(workspace: Workspace, id: string): Promise<TableSheet> {
  workspace.types.table(id);
  await workspace.open([id]);
  const table = workspace.table(id);
  const { type, pages } = table;
  const version = [...workspace.types.withReferenced([id])].map((each) => workspace.table(each).revision).join();
  const known = sheets.get(table);
  if (known?.version === version && known.sheet.type === type) return known.sheet;

  const positions = new Uint32Array(pages.length * PAGE_SIZE);
  let count = 0;
  pages.forEach(({ meta }, index) =>
    meta.deleted.forEach((deleted, slot) => deleted || (positions[count++] = index * PAGE_SIZE + slot))
  );
  const readers = type.attributes.map((attribute): ColumnReader => {
    const parts = pages.map(({ values }) => values[attribute.name]);
    const read: ColumnReader = (position) => parts[(position / PAGE_SIZE) | 0]?.[position % PAGE_SIZE] ?? null;
    return presented(workspace, attribute, read);
  });
  const sheet: TableSheet = {
    type,
    columns: type.attributes.map(({ name, type, to, label }) => headingOf(workspace, { name, type, to, label })),
    positions: positions.subarray(0, count),
    order: type.order.map((field) => ({ field })),
    readers,
    key: type.keys[0]
  };
  sheets.set(table, { version, sheet });
  return sheet;
}

/** A cell's rows with references as their keys. */
export function shownRows(tables: Tables, columns: readonly Column[], rows: readonly Row[]): Row[] {
  return rows.map((row) => columns.map(({ to }, at) => shownValue(tables, to, row[at])));
}

/** When a row of the table was last written other than by hand, in milliseconds since 1970. */
export async function loadedAt(workspace: Workspace, id: string): Promise<number | undefined> {
  await workspace.open([workspace.types.table(id).id]);
  let latest = '';
  for (const { meta } of workspace.table(id).pages) {
    meta.writer.forEach((writer, slot) => {
      if (meta.deleted[slot] || writer === BY_HAND || writer === BY_SETUP) return;
      const later = meta.fieldStamps[slot];
      if (meta.stamp[slot] > latest) latest = meta.stamp[slot];
      if (later) for (const stamp of Object.values(later)) if (stamp > latest) latest = stamp;
    });
  }
  return latest ? Number.parseInt(latest) : undefined;
}
