import type { ObjectType } from '$lib/core/types/object-type';
import type { RowId } from '$lib/core/types/table';
import type { Row, Value } from '$lib/core/values/value';
import { NEVER } from '../commits/stamp';

export const PAGE_SIZE = 512;

/** The key in `fieldStamps` for when a row was deleted or brought back. No attribute can have this id. */
export const EXISTENCE = 'id';

/** What a row carries besides its values. Saving it unchanged keeps all of this. */
export interface RowMeta {
  /** The replica that made the row, and a number that it gave to no other: together, its global id. */
  origin: string;
  originId: number;
  /** The run, or `hand`, `setup` or `sync`, that last wrote it. */
  writer: string;
  stamp: string;
  /** Stamps of the attributes that changed after `stamp`. */
  fieldStamps: Record<string, string> | null;
  /** Its place in the workspace's order of writes. */
  sequence: number;
  deleted: boolean;
  /** The global ids of rows made elsewhere that were matched with it by key, with spaces between. */
  aliases?: string | null;
  /** The sync link that delivered it exactly as it stands, and so need not carry it back. */
  via?: string | null;
}

const META_FIELDS = ['origin', 'originId', 'writer', 'stamp', 'fieldStamps', 'sequence', 'deleted'] as const;
/** A page has these columns only once a row of it needs them. */
const SYNC_FIELDS = ['aliases', 'via'] as const;

/** When an attribute got its value. One left empty since the row was made was never set, and yields to any other. */
export function stampOf(
  { stamp, fieldStamps }: Pick<RowMeta, 'stamp' | 'fieldStamps'>,
  name: string,
  value: unknown
): string {
  return fieldStamps?.[name] ?? (value === null ? NEVER : stamp);
}

/** When a row was made, or last deleted or brought back. */
export const existenceOf = (meta: Pick<RowMeta, 'stamp' | 'fieldStamps'>): string => stampOf(meta, EXISTENCE, true);

/** Its own global id first. */
export function globalIdsOf({ origin, originId, aliases }: RowMeta): string[] {
  const own = `${origin}:${originId}`;
  return aliases ? [own, ...aliases.split(' ')] : [own];
}

export const replicaOfGlobalId = (globalId: string): string => globalId.slice(0, globalId.indexOf(':'));

/** What a row with these global ids stores of them. */
export function identityOf([own, ...aliases]: readonly string[]): Pick<RowMeta, 'origin' | 'originId' | 'aliases'> {
  const origin = replicaOfGlobalId(own);
  return { origin, originId: Number(own.slice(origin.length + 1)), aliases: aliases.join(' ') || null };
}

export interface StoredRow {
  values: Row;
  meta: RowMeta;
}

/** Up to 512 rows with consecutive ids, by column. A page is never changed once it is committed. */
export interface Page {
  values: Record<string, Value[] | undefined>;
  meta: { [Field in keyof RowMeta]: RowMeta[Field][] };
}

export const pageOf = (id: RowId): number => Math.floor((id - 1) / PAGE_SIZE);
export const slotOf = (id: RowId): number => (id - 1) % PAGE_SIZE;

/** An attribute that was added after the page was written is null in it. */
export function valuesAt(page: Page, slot: number, type: ObjectType): Row {
  return type.attributes.map(({ name }) => page.values[name]?.[slot] ?? null);
}

export function metaAt({ meta }: Page, slot: number): RowMeta {
  return {
    origin: meta.origin[slot],
    originId: meta.originId[slot],
    writer: meta.writer[slot],
    stamp: meta.stamp[slot],
    fieldStamps: meta.fieldStamps[slot],
    sequence: meta.sequence[slot],
    deleted: meta.deleted[slot],
    aliases: meta.aliases?.[slot],
    via: meta.via?.[slot]
  };
}

/** A copy of the page, or a new one, with these rows put in. `rows` is by slot, and has holes where a row stays. */
export function withRows(page: Page | undefined, rows: readonly (StoredRow | undefined)[], type: ObjectType): Page {
  const length = Math.max(page?.meta.sequence.length ?? 0, rows.length);
  const filled = <T>(column: T[] | undefined, pick: (row: StoredRow) => T): (T | null)[] => {
    const copy = new Array<T | null>(length);
    for (let slot = 0; slot < length; slot++) {
      const row = rows[slot];
      copy[slot] = row ? pick(row) : (column?.[slot] ?? null);
    }
    return copy;
  };
  const needed = SYNC_FIELDS.filter((name) => page?.meta[name] ?? rows.some((row) => row?.meta[name]));
  const fields = [...META_FIELDS, ...needed];
  return {
    values: Object.fromEntries(
      type.attributes.map(({ name }, at) => [name, filled(page?.values[name], (row) => row.values[at])])
    ),
    meta: Object.fromEntries(
      fields.map((name) => [name, filled<unknown>(page?.meta[name], (row) => row.meta[name] ?? null)])
    ) as Page['meta']
  };
}

/** What stays of a dropped table's page: rows that are deleted, hold nothing, and are in no order of writes. */
export function blanked({ meta }: Page, writer: string): Page {
  const blank = { origin: '', originId: 0, writer, stamp: NEVER, fieldStamps: null, sequence: 0, deleted: true };
  return {
    values: {},
    meta: mapColumns<unknown, unknown[]>(blank, (value) => meta.sequence.map(() => value)) as Page['meta']
  };
}

/** A column in which values repeat is stored as runs: each value with its count. */
type Encoded = unknown[] | { runs: [value: unknown, count: number][] };

export function encodePage({ values, meta }: Page): string {
  return JSON.stringify({ values: mapColumns(values, encodeColumn), meta: mapColumns(meta, encodeColumn) });
}

export function decodePage(text: string): Page {
  const { values, meta } = JSON.parse(text) as Record<keyof Page, Record<string, Encoded>>;
  return { values: mapColumns(values, decodeColumn), meta: mapColumns(meta, decodeColumn) } as Page;
}

function encodeColumn(column: unknown[] = []): Encoded {
  const starts: number[] = [];
  for (let at = 0; at < column.length; at++)
    if ((at === 0 || column[at] !== column[at - 1]) && starts.push(at) * 2 > column.length) return column;
  return { runs: starts.map((start, index) => [column[start], (starts[index + 1] ?? column.length) - start]) };
}

function decodeColumn(column: Encoded): unknown[] {
  if (Array.isArray(column)) return column;
  const values = new Array<unknown>(column.runs.reduce((length, [, count]) => length + count, 0));
  let at = 0;
  for (const [value, count] of column.runs) values.fill(value, at, (at += count));
  return values;
}

function mapColumns<From, To>(columns: Record<string, From>, map: (column: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, map(column)]));
}
