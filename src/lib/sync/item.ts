import type { Filter } from './filter';
import type { Item, ValueSource } from './rule';

/** What an item asks for, wherever on it or on its sides each part was written. */
export interface Shaping {
  sourceFilter: Filter | null;
  destinationFilter: Filter | null;
  /** Whether fields of the same name are copied, besides `values`. */
  sameNames: boolean;
  values: Record<string, ValueSource>;
  ignored: string[];
}

export function shapingOf(item: Item): Shaping {
  const places = [item.source, item, item.destination];
  const { '*': all, ...values } = Object.assign({}, ...places.map((place) => place.values)) as Shaping['values'];
  return {
    sourceFilter: allOf([item.filter, item.source.filter]),
    destinationFilter: item.destination.filter ?? null,
    sameNames: all !== undefined || Object.keys(values).length === 0,
    values,
    ignored: places.flatMap((place) => place.ignoreProperties ?? [])
  };
}

export function allOf(filters: readonly (Filter | null | undefined)[]): Filter | null {
  const present = filters.filter((each): each is Filter => Boolean(each));
  return present.length > 1 ? ['and', ...present] : (present[0] ?? null);
}

/** The table that a class name such as `smart/Contacts` means: `smart_Contacts` if there is one, else `Contacts`. */
export function tableNamed(className: string, exists: (id: string) => boolean): string {
  const joined = className.replaceAll('/', '_');
  return exists(joined) ? joined : className.slice(className.lastIndexOf('/') + 1);
}
