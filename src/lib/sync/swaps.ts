import { message } from '$lib/messages/message';
import { LoadbookError } from '$lib/model/error';
import type { ObjectType } from '$lib/model/object-type';
import type { RowId, TableReader } from '$lib/model/table';
import type { Row, Value } from '$lib/model/value';
import type { Request } from './protocol';
import type { StoredTables } from './wire';

export interface Key {
  names: string[];
  positions: number[];
}

/** A stored row, with the values that it is to have. */
export interface Move {
  id: RowId;
  values: Row;
}

/** Another row has the key. With `move`, nothing else keeps the row from being written. */
export class KeyTaken extends LoadbookError {
  constructor(
    key: string,
    readonly move?: Move
  ) {
    super(message('sync.keyTaken', { key }));
  }
}

/** Those of the moves that leave every key with one row if they are made together. */
export function jointMoves<M extends Move>(table: TableReader, keys: readonly Key[], moves: readonly M[]): M[] {
  const byId = new Map(moves.map((move) => [move.id, move]));
  const stuck = new Set<RowId>(moves.filter((move) => byId.get(move.id) !== move).map(({ id }) => id));
  const waitingFor = new Map<RowId, RowId[]>();
  for (const { names, positions } of keys) {
    const claims = new Map<string, RowId>();
    for (const { id, values } of moves) {
      const key = positions.map((at) => values[at]);
      const rival = claims.get(JSON.stringify(key));
      if (rival !== undefined) stuck.add(rival).add(id);
      claims.set(JSON.stringify(key), id);
      for (const holder of table.find(names, key)) {
        if (byId.has(holder)) waitingFor.set(holder, [...(waitingFor.get(holder) ?? []), id]);
        else stuck.add(id);
      }
    }
  }
  for (const id of stuck) for (const other of waitingFor.get(id) ?? []) stuck.add(other);
  return moves.filter(({ id }) => !stuck.has(id));
}

/** Finds a batch's row by the main key that it comes with. References use that key, which another row may still hold. */
export function namedInBatch(
  tables: StoredTables,
  { id: own, attributes, keys }: ObjectType,
  { columns, rows }: Request<'merge'>
): (to: string, key: Value[]) => RowId | undefined {
  if (!attributes.some(({ to }) => to === own)) return () => undefined;
  const positions = keys[0].map((name) => columns.findIndex((column) => column.name === name));
  const byKey = new Map(
    rows.filter((row) => !row.deleted).map((row) => [JSON.stringify(positions.flatMap((at) => row.values[at])), row])
  );
  return (to, key) => {
    if (to !== own) return undefined;
    const table = tables.table(own);
    const globalIds = byKey.get(JSON.stringify(key))?.globalIds ?? [];
    return globalIds.flatMap((each) => table.findGlobal(each)).find((id) => table.row(id));
  };
}
