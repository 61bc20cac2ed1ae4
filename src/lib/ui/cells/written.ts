/** A draft can hold anything at any key. These read it as the list or map that a form needs. */
export function listOf<T = string>(written: unknown): T[] {
  return Array.isArray(written) ? written : [];
}

export function mapOf<T = string>(written: unknown): Record<string, T> {
  return written && typeof written === 'object' && !Array.isArray(written) ? (written as Record<string, T>) : {};
}

/** The map with one key renamed in its place. */
export function withKeyRenamed<T>(map: Record<string, T>, old: string, name: string): Record<string, T> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key === old ? name : key, value]));
}

export function moved<T>(list: readonly T[], from: number, to: number): T[] {
  return list.toSpliced(from, 1).toSpliced(to, 0, list[from]);
}
