import type { ObjectType } from '$lib/model/object-type';
import type { Value } from '$lib/model/value';
import { EXISTENCE, existenceOf, globalIdsOf, stampOf, type StoredRow } from '$lib/store/page';
import { hasSeen, justAfter, NEVER, ownPart, replicaOf } from '$lib/store/stamp';

/** A column that a rule fills, with its place among the table's attributes. */
export interface Target {
  name: string;
  at: number;
  derived: boolean;
  remapped: boolean;
}

export interface Terms {
  type: ObjectType;
  targets: readonly Target[];
  force: boolean;
  /** The receiver's. */
  replica: string;
}

export interface Joined {
  row: StoredRow;
  /** Whether anything is to be stored, if only a stamp or a global id. */
  differs: boolean;
  /** Whether the stored row knew anything that the incoming one did not. */
  ahead: boolean;
  /** Values that lost to a change made without seeing them. */
  lost: { at: number; value: Value }[];
}

/** Two states of one row as one: each value, and the row's being there at all, comes from the later stamp. */
export function joinRows(stored: StoredRow, incoming: StoredRow, { type, targets, force, replica }: Terms): Joined {
  const values = [...stored.values];
  const stamps = type.attributes.map(({ name }, at) => stampOf(stored.meta, name, values[at]));
  const [existed, exists] = [existenceOf(stored.meta), existenceOf(incoming.meta)];
  const overruled = force && stored.meta.deleted !== incoming.meta.deleted;
  const existence = exists > existed ? exists : overruled ? justAfter(existed) : existed;
  const { deleted } = (existence === existed ? stored : incoming).meta;
  const lost: Joined['lost'] = [];
  let [differs, ahead] = [existence !== existed, existence !== exists];

  for (const { name, at, derived, remapped } of targets) {
    const [mine, theirs, value] = [stamps[at], stampOf(incoming.meta, name, incoming.values[at]), incoming.values[at]];
    const changes = value !== values[at];
    const editedHere = replicaOf(mine) === replica;
    if (theirs > mine) stamps[at] = theirs;
    else if (changes && (force || (remapped && !editedHere))) stamps[at] = justAfter(mine);
    // Two defaults have no order of their own, so any that all replicas agree on will do.
    else if (!(
      changes &&
      mine === NEVER &&
      value !== null &&
      (values[at] === null || String(value) > String(values[at]))
    )) {
      ahead ||= theirs !== mine;
      if (changes && deleted && !stored.meta.deleted && !hasSeen(theirs, mine)) lost.push({ at, value: values[at] });
      continue;
    }
    // A stamp that a rule moved on marks no one's edit.
    const unseen = !hasSeen(theirs, mine) && !ownPart(mine).endsWith('+') && (editedHere || !(derived || remapped));
    if (changes && unseen && !stored.meta.deleted) lost.push({ at, value: values[at] });
    if (changes && deleted && !incoming.meta.deleted) lost.push({ at, value });
    values[at] = value;
    differs = true;
    ahead ||= stamps[at] !== theirs;
  }

  const [own, others] = [globalIdsOf(stored.meta), globalIdsOf(incoming.meta)];
  const all = [...new Set([...own, ...others])];
  const stamp = stored.meta.stamp > incoming.meta.stamp ? stored.meta.stamp : incoming.meta.stamp;
  const overrides = type.attributes.flatMap(({ name }, at) =>
    stamps[at] === stampOf({ stamp, fieldStamps: null }, name, values[at]) ? [] : [[name, stamps[at]]]
  );
  if (existence !== stamp) overrides.push([EXISTENCE, existence]);
  const fieldStamps = overrides.length > 0 ? (Object.fromEntries(overrides) as Record<string, string>) : null;
  return {
    row: { values, meta: { ...stored.meta, stamp, fieldStamps, deleted, aliases: all.slice(1).join(' ') || null } },
    differs: differs || all.length > own.length,
    ahead: ahead || all.length > others.length,
    lost
  };
}
