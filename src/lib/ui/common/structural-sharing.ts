/** `next`, with every part that equals the same part of `old` taken from `old`, so that what shows it is not redrawn. */
export function sharing<T>(old: unknown, next: T): T {
  if (!isData(old) || !isData(next) || Array.isArray(old) !== Array.isArray(next)) return next;
  const [before, keys] = [Object.keys(old), Object.keys(next)];
  const parts = keys.map((key) => sharing(old[key], next[key]));
  const same = before.length === keys.length && keys.every((key, at) => key === before[at] && parts[at] === old[key]);
  if (same) return old as T;
  return (Array.isArray(next) ? parts : Object.fromEntries(keys.map((key, at) => [key, parts[at]]))) as T;
}

function isData(value: unknown): value is Record<string, unknown> {
  return (
    Array.isArray(value) ||
    (typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype)
  );
}
