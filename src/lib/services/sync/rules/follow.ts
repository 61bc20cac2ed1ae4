import { message } from '$lib/messages/message';
import { entries, parts, same, texts } from '$lib/core/documents/rewrite';
import type { Renames } from '$lib/core/types/type-edits';
import type { Consequences } from '../../types/consequences';
import { readAccess } from '../domain/access';
import { mapOperands, type RuleFilter, type Operand } from './filter';
import { shapingOf } from './item';
import { renamedPlaceholders } from './placeholders';
import { RULES } from '../records';
import type { RuleItem, ValueSource } from './rule';
import { ownTables, SIDES, type Side } from './uses';

/** The rules of this workspace follow a rename on the sides that are its own tables. Those of its guests cannot. */
export async function followInRules(consequences: Consequences): Promise<void> {
  const { workspace, rekeyed } = consequences;
  const ownTable = await ownTables(workspace);
  for (const stored of await RULES.list(workspace)) {
    const { rule } = stored;
    const user = { kind: 'rule', id: rule.id, name: rule.name } as const;
    const items = rule.items.map((item) => {
      const [source, destination] = SIDES.map((side): SideChange => {
        const table = ownTable(rule, item, side);
        if (table === undefined) return { renames: new Map(), removed: [] };
        return { renames: consequences.renamesOf(table), removed: consequences.removedFrom(table) };
      });
      return followedItem(item, { source, destination });
    });
    const after = { ...stored, rule: { ...rule, items } };
    consequences.rewrite(RULES, rule.id, stored, after, consequences.renames.size > 0 ? user : undefined);
    const tables = new Set(rule.items.flatMap((item) => SIDES.flatMap((side) => ownTable(rule, item, side) ?? [])));
    consequences.breaks(
      user,
      [...tables].flatMap((table) => rekeyed.get(table) ?? [])
    );
  }
  for (const { name, tables } of (await readAccess(workspace))?.channels ?? [])
    if (tables.some((table) => consequences.renamesOf(table).size > 0))
      consequences.cautions.push(message('renaming.channel', { name }));
}

interface SideChange {
  renames: Renames;
  removed: readonly string[];
}

function followedItem(item: RuleItem, changes: Record<Side, SideChange>): RuleItem {
  const [from, to] = SIDES.map((side) => (name: string) => changes[side].renames.get(name) ?? name);
  const operand = (rename: typeof from) => (each: Operand) =>
    each[0] === 'property' ? (['property', rename(each[1])] satisfies Operand) : each;
  const filter = (written: RuleFilter | null | undefined, rename: typeof from): typeof written =>
    written && mapOperands(written, operand(rename));
  const value = (written: ValueSource): ValueSource => {
    if (typeof written === 'string') return from(written);
    return Array.isArray(written)
      ? operand(from)(written)
      : parts({ code: texts((code) => renamedPlaceholders(code, from)) })(written);
  };
  // An ignored field is the destination's or, where fields pair by name, either side's.
  const { values: mapped } = shapingOf(item);
  const ignored = (name: string): string => (to(name) !== name || Object.hasOwn(mapped, name) ? to(name) : from(name));
  const shaped = <Place extends RuleItem | RuleItem[Side]>(place: Place, rename: typeof from): Place => ({
    ...place,
    filter: filter(place.filter, rename),
    values:
      place.values &&
      entries(
        texts(to),
        same
      )(Object.fromEntries(Object.entries(place.values).map(([name, each]) => [name, value(each)]))),
    ignoreProperties: place.ignoreProperties && place.ignoreProperties.map(ignored)
  });
  return {
    ...shaped(item, from),
    source: { ...shaped(item.source, from), formerly: formerIds(item.source, changes.source) },
    destination: { ...shaped(item.destination, to), formerly: formerIds(item.destination, changes.destination) },
    intervalProperty: item.intervalProperty && from(item.intervalProperty)
  };
}

function formerIds({ formerly = {} }: RuleItem[Side], { renames, removed }: SideChange): RuleItem[Side]['formerly'] {
  const all = [
    ...Object.entries(formerly).filter(([name]) => !renames.has(name) && !removed.includes(name)),
    ...[...renames].map(([old, name]) => [name, [...(formerly[old] ?? []), old]])
  ];
  return all.length > 0 ? Object.fromEntries(all) : undefined;
}
