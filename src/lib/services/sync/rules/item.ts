import type { RuleFilter } from './filter';
import type { RuleItem, ValueSource } from './rule';

/** What an item asks for, wherever on it or on its sides each part was written. */
export interface Shaping {
  sourceFilter: RuleFilter | null;
  destinationFilter: RuleFilter | null;
  /** Whether fields of the same name are copied, besides `values`. */
  sameNames: boolean;
  values: Record<string, ValueSource>;
  ignored: string[];
  formerly: Record<'source' | 'destination', RuleItem['source']['formerly']>;
}

export function shapingOf(item: RuleItem): Shaping {
  const places = [item.source, item, item.destination];
  const { '*': all, ...values } = Object.assign({}, ...places.map((place) => place.values)) as Shaping['values'];
  return {
    sourceFilter: allOf([item.filter, item.source.filter]),
    destinationFilter: item.destination.filter ?? null,
    sameNames: all !== undefined || Object.keys(values).length === 0,
    values,
    ignored: places.flatMap((place) => place.ignoreProperties ?? []),
    formerly: { source: item.source.formerly, destination: item.destination.formerly }
  };
}

/** All the ids that a field has had, from the first. */
export function idsOf({ formerly }: Shaping, side: 'source' | 'destination', name: string): string[] {
  return [...(formerly[side]?.[name] ?? []), name];
}

/**
 * The source's field that "every field" copies into each of the destination's: its namesake. A renamed field pairs by
 * the earliest id that both sides have known, and before a newer field that took that id.
 */
export function namesakes(
  shaping: Shaping,
  sources: readonly string[],
  targets: readonly string[]
): Map<string, string> {
  const candidates = sources.flatMap((source) =>
    targets.flatMap((target) => {
      const [ours, theirs] = [idsOf(shaping, 'source', source), idsOf(shaping, 'destination', target)];
      const at = ours.findIndex((id) => theirs.includes(id));
      return at < 0 ? [] : { source, target, age: at + theirs.indexOf(ours[at]), ids: ours.length + theirs.length };
    })
  );
  const paired = new Map<string, string>();
  for (const { source, target } of candidates.sort((a, b) => a.age - b.age || b.ids - a.ids))
    if (!paired.has(source) && ![...paired.values()].includes(target)) paired.set(source, target);
  const copied = sources.filter((name) => shaping.sameNames && paired.has(name) && !shaping.ignored.includes(name));
  return new Map(copied.map((source) => [paired.get(source)!, source]));
}

export function allOf(filters: readonly (RuleFilter | null | undefined)[]): RuleFilter | null {
  const present = filters.filter((each): each is RuleFilter => Boolean(each));
  return present.length > 1 ? ['and', ...present] : (present[0] ?? null);
}

/** The table that a class name such as `smart/Contacts` means: `smart_Contacts` if there is one, else `Contacts`. */
export function tableNamed(className: string, exists: (id: string) => boolean): string {
  const joined = className.replaceAll('/', '_');
  return exists(joined) ? joined : className.slice(className.lastIndexOf('/') + 1);
}
