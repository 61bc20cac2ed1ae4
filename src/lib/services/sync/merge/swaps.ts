import { message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import type { RowId, TableReader } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';

export interface UniqueKey {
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
export function jointMoves<M extends Move>(table: TableReader, keys: readonly UniqueKey[], moves: readonly M[]): M[] {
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
