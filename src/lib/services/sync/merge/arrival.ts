import { excerpt, message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import type { ObjectType } from '$lib/core/types/object-type';
import { isSpelt } from '$lib/core/values/spelling';
import { typeName, type ScalarType, type Value } from '$lib/core/values/value';
import { BY_SYNC } from '$lib/store/commits/commit-group';
import { EXISTENCE, identityOf, stampOf, type StoredRow } from '$lib/store/pages/row-meta';
import { timeOf } from '$lib/store/commits/stamp';
import type { TargetColumn } from '../compiler/join';
import type { Finder } from './references';
import { shown, type WireRow } from '../protocol/wire';

/** A stamp from a clock that is further ahead would win over every honest edit until that time came. */
const MAX_CLOCK_LEAD_MS = 3_600_000;

/** An incoming row in the receiver's terms. A reference whose target is not here is null in it, and listed. */
export interface Arrival {
  row: StoredRow;
  missing: { target: TargetColumn; stamp: string; reason: Message }[];
}

/** Trusts nothing about the values. There is a finder for each target. */
export function readArrival(
  wire: WireRow,
  type: ObjectType,
  targets: readonly TargetColumn[],
  now: number,
  finders: readonly Finder[]
): Arrival {
  if (wire.failure) throw new LoadbookError(wire.failure);
  const values = new Array<Value>(type.attributes.length).fill(null);
  const missing: Arrival['missing'] = [];
  let fieldStamps: Record<string, string> | null = null;
  let latest = wire.stamp;
  const keepStamp = (name: string): void => {
    const stamp = wire.fieldStamps?.[name];
    if (!stamp) return;
    (fieldStamps ??= {})[name] = stamp;
    if (stamp > latest) latest = stamp;
  };

  keepStamp(EXISTENCE);
  targets.forEach((target, position) => {
    const attribute = type.attributes[target.at];
    const { name, to } = attribute;
    const value = wire.values[position] ?? null;
    if (to && Array.isArray(value)) {
      values[target.at] = finders[position](to, value) ?? null;
      if (values[target.at] === null) {
        const reason = message('sync.waitsFor', { field: name, table: to, key: excerpt(String(shown(value))) });
        return void missing.push({ target, stamp: stampOf(wire, name, value), reason });
      }
    } else if (value === null || (!to && isSpelt(attribute.type as ScalarType, value)))
      values[target.at] = value as Value;
    else fail('sync.wrongType', { field: name, value: excerpt(String(value)), type: typeName(attribute) });
    keepStamp(name);
  });
  const lead = timeOf(latest) - now;
  if (lead > MAX_CLOCK_LEAD_MS) fail('sync.future', { minutes: Math.round(lead / 60_000) });

  const { globalIds, stamp, deleted } = wire;
  const { origin, originId, aliases } = identityOf(globalIds);
  return {
    row: {
      values,
      meta: {
        origin,
        originId,
        aliases,
        writer: BY_SYNC,
        stamp,
        fieldStamps,
        sequence: 0,
        deleted
      }
    },
    missing
  };
}
