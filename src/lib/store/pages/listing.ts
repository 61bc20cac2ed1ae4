import { headingOf, presented } from '$lib/table/view/output-sheet';
import { rowsAt, select } from '$lib/table/view/query';
import type { ColumnReader, Sheet } from '$lib/table/view/sheet';
import { today } from '$lib/core/time/calendar';
import type { ObjectType } from '$lib/core/types/object-type';
import { shownValue, type Tables } from '$lib/core/types/table';
import type { Column, Row } from '$lib/core/values/value';
import { BY_HAND, BY_SETUP } from '../format';
import type { Snapshot, TablePart } from './snapshot';
import { META, type Page } from './page';
import type { Vector } from '$lib/table/vector';
import type { Workspace } from '../workspace';

/** A table as of one commit, in its type's order, with references as their keys. */
export interface Listing {
  type: ObjectType;
  count: number;
  rows(from?: number, to?: number): Generator<Row>;
}

export type TableSheet = Sheet & { type: ObjectType };

const sheets = new WeakMap<Snapshot, { version: string; sheet: TableSheet }>();

/** A commit has replaced a page that a sheet had not fetched yet. */
class OutdatedSheet extends Error {}

export async function listTable(workspace: Workspace, id: string): Promise<Listing> {
  const sheet = await tableSheet(workspace, id);
  const { positions } = await select(sheet, {}, { today: today(workspace.now(), 'UTC'), timeZone: 'UTC' });
  return {
    type: sheet.type,
    count: positions.length,
    rows: (from, to) => rowsAt(sheet, sheet.columns, positions.subarray(from, to))
  };
}

/** A whole table as of the latest commit. It reads the pages where they are, and is the same object until they change. */
export async function tableSheet(workspace: Workspace, id: string): Promise<TableSheet> {
  await workspace.open([workspace.types.table(id).id]);
  return sheetOf(workspace, workspace.table(id).snapshot);
}

/**
 * Gives `work` the same sheet with nothing fetched, so it must `load` what it reads. If a commit gets in the way,
 * `work` is called again, with the whole table.
 */
export async function browseTable<T>(
  workspace: Workspace,
  id: string,
  work: (sheet: TableSheet) => T | Promise<T>
): Promise<T> {
  try {
    const snapshot = await workspace.snapshot(workspace.types.table(id).id);
    await load(workspace, snapshot, { columns: [] });
    return await work(sheetOf(workspace, snapshot));
  } catch (error) {
    if (error instanceof OutdatedSheet) return work(await tableSheet(workspace, id));
    throw error;
  }
}

async function load(workspace: Workspace, snapshot: Snapshot, part: TablePart): Promise<void> {
  if (!(await workspace.load(snapshot, part))) throw new OutdatedSheet();
}

function sheetOf(workspace: Workspace, snapshot: Snapshot): TableSheet {
  const { type } = snapshot;
  const referred = workspace.types.withReferenced(type.attributes.flatMap(({ to }) => to ?? []));
  const version = [...referred].map((each) => workspace.table(each).revision).join();
  const known = sheets.get(snapshot);
  if (known?.version === version) return known.sheet;

  const readers = type.attributes.map((attribute) =>
    presented(workspace, attribute, readerOf(snapshot, attribute.name))
  );
  const sheet: TableSheet = {
    type,
    columns: type.attributes.map(({ name, type, to, label }) => headingOf(workspace, { name, type, to, label })),
    positions: snapshot.liveIds().map((id) => id - 1),
    order: type.order.map((field) => ({ field })),
    readers,
    key: type.keys[0],
    load: (columns, positions) => load(workspace, snapshot, { columns, ids: positions?.map((at) => at + 1) })
  };
  sheets.set(snapshot, { version, sheet });
  return sheet;
}

/** A cell's rows with references as their keys. */
export function shownRows(tables: Tables, columns: readonly Column[], rows: readonly Row[]): Row[] {
  return rows.map((row) => columns.map(({ to }, at) => shownValue(tables, to, row[at])));
}

/** When a row of the table was last written other than by hand, in milliseconds since 1970. */
export async function loadedAt(workspace: Workspace, id: string): Promise<number | undefined> {
  let snapshot = await workspace.snapshot(workspace.types.table(id).id);
  while (!(await workspace.load(snapshot, { columns: [META] }))) snapshot = await workspace.snapshot(id);
  let latest = '';
  for (const page of snapshot.pages) {
    const { writer, stamp, fieldStamps } = page.meta;
    const same = (slot: number, other: number): boolean =>
      writer.data[slot] === writer.data[other] &&
      stamp.data[slot] === stamp.data[other] &&
      fieldStamps.get(slot) === fieldStamps.get(other);
    for (let slot = 0, last = -1; slot < page.length; slot++) {
      if (!page.isLive(slot) || (last >= 0 && same(slot, last))) continue;
      const meta = snapshot.meta(page.first + (last = slot));
      if (meta.writer === BY_HAND || meta.writer === BY_SETUP) continue;
      for (const each of [meta.stamp, ...Object.values(meta.fieldStamps ?? {})]) if (each > latest) latest = each;
    }
  }
  return latest ? Number.parseInt(latest) : undefined;
}

function readerOf(snapshot: Snapshot, attribute: string): ColumnReader {
  let page: Page | undefined;
  let vector: Vector | undefined;
  return (position) => {
    const id = position + 1;
    if (!page || id < page.first || id >= page.end) vector = (page = snapshot.pageOf(id)).vector(attribute);
    return vector ? vector.get(id - page.first) : null;
  };
}
