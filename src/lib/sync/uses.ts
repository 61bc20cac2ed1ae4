import type { Workspace } from '$lib/store/workspace';
import { propertiesOf } from './filter';
import { shapingOf, tableNamed } from './item';
import type { Provider } from './provider';
import { SYNC_KEYS, type StoredRule } from './records';
import type { Item } from './rule';

/** A workspace's rules that sync this table of its own or, with `attribute`, that name that attribute of it. */
export async function rulesUsing(
  workspace: Workspace,
  table: string,
  attribute?: string
): Promise<{ id: string; name: string }[]> {
  const providers = await workspace.list<Provider>(SYNC_KEYS.providers);
  const isOwn = (id: string): boolean =>
    providers.some((each) => each.id === id && each.kind === 'local' && !each.workspace);
  const rules = (await workspace.list<StoredRule>(SYNC_KEYS.rules)).map(({ rule }) => rule);
  return rules
    .filter((rule) =>
      (['source', 'destination'] as const).some(
        (side) =>
          isOwn(rule[`${side}Provider_id`]) &&
          rule.items.some(
            (item) =>
              tableNamed(item[side].className, (id) => workspace.types.has(id)) === table &&
              (attribute === undefined || names(item, side, attribute))
          )
      )
    )
    .map(({ id, name }) => ({ id, name }));
}

function names(item: Item, side: 'source' | 'destination', attribute: string): boolean {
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
