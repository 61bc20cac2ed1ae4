/** Changes the texts in a piece of a definition. That may be unfinished, so whatever has another shape is left as it is. */
export type Rewrite = <T>(value: T) => T;

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Applies to the value or, where that is a list, to each item. */
function rewrite(change: (value: unknown) => unknown): Rewrite {
  return <T>(value: T) => (Array.isArray(value) ? value.map(change) : change(value)) as T;
}

export function texts(change: (text: string) => string): Rewrite {
  return rewrite((value) => (typeof value === 'string' ? change(value) : value));
}

/** For a map with known keys. */
export function parts(rewrites: Record<string, Rewrite>): Rewrite {
  const part = ([key, value]: [string, unknown]): unknown[] => [
    key,
    Object.hasOwn(rewrites, key) ? rewrites[key](value) : value
  ];
  return rewrite((value) => (isMap(value) ? Object.fromEntries(Object.entries(value).map(part)) : value));
}

/** For a map with any keys. Where two of them would become one, it stays as it is. */
export function entries(keys: Rewrite, values: Rewrite): Rewrite {
  return rewrite((value) => {
    if (!isMap(value)) return value;
    const changed = new Map(Object.entries(value).map(([key, each]) => [keys(key), values(each)]));
    return changed.size === Object.keys(value).length ? Object.fromEntries(changed) : value;
  });
}

export const same: Rewrite = (value) => value;

/** For a label, which is text or has a text for each language. */
export function labels(change: (text: string) => string): Rewrite {
  return (value) => entries(same, texts(change))(texts(change)(value));
}

/** The texts or maps of a list, and the entries of a map, that a draft has at some key. */
export const textsOf = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
export const mapsOf = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.filter(isMap) : []);
export const entriesOf = (value: unknown): [string, unknown][] => (isMap(value) ? Object.entries(value) : []);

/** The texts that a draft has at a path such as `steps.*.with`, where `*` stands for each item of a list. */
export function textsAt(draft: unknown, pattern: string): { path: (string | number)[]; text: string }[] {
  let found = [{ path: [] as (string | number)[], value: draft }];
  for (const key of pattern.split('.')) {
    found = found.flatMap(({ path, value }) => {
      if (key !== '*') return isMap(value) ? { path: [...path, key], value: value[key] } : [];
      return Array.isArray(value) ? value.map((item, at) => ({ path: [...path, at], value: item })) : [];
    });
  }
  return found.flatMap(({ path, value }) => (typeof value === 'string' ? { path, text: value } : []));
}
