import type { Workspace } from '$lib/store/workspace';
import { propertiesOf } from './filter';
import { shapingOf, tableNamed } from './item';
import { PROVIDERS, RULES } from '../records';
import type { RuleItem, Rule } from './rule';

export const SIDES = ['source', 'destination'] as const;
export type Side = (typeof SIDES)[number];

/** Tells which of the workspace's own tables a side of an item is, if it is one. */
export async function ownTables(
  workspace: Workspace
): Promise<(rule: Rule, item: RuleItem, side: Side) => string | undefined> {
  const providers = await PROVIDERS.list(workspace);
  return (rule, item, side) => {
    const provider = providers.find(({ id }) => id === rule[`${side}Provider_id`]);
    const table = tableNamed(item[side].className, (id) => workspace.types.has(id));
    return provider?.kind === 'local' && !provider.workspace && workspace.types.has(table) ? table : undefined;
  };
}

/** A workspace's rules that sync this table of its own or, with `attribute`, that name that attribute of it. */
export async function rulesUsing(
  workspace: Workspace,
  table: string,
  attribute?: string
): Promise<{ id: string; name: string }[]> {
  const ownTable = await ownTables(workspace);
  const rules = (await RULES.list(workspace)).map(({ rule }) => rule);
  return rules
    .filter((rule) =>
      SIDES.some((side) =>
        rule.items.some(
          (item) => ownTable(rule, item, side) === table && (attribute === undefined || names(item, side, attribute))
        )
      )
    )
    .map(({ id, name }) => ({ id, name }));
}

function names(item: RuleItem, side: Side, attribute: string): boolean {
  const { sourceFilter, destinationFilter, values, sameNames, ignored } = shapingOf(item);
  if (sameNames && !ignored.includes(attribute)) return true;
  if (side === 'destination') return attribute in values || propertiesOf(destinationFilter).includes(attribute);
  const read = Object.values(values).some((value) => {
    if (typeof value === 'string') return value === attribute;
    return Array.isArray(value)
      ? value[0] === 'property' && value[1] === attribute
      : value.code.includes(`[${attribute}]`);
  });
  return read || item.intervalProperty === attribute || propertiesOf(sourceFilter).includes(attribute);
}
