export type Release = () => void;

/** The little that a workspace needs of a database: text by key. Dexie and SQLite both provide it. */
export interface Storage {
  /** The values as of one moment. */
  read(keys: readonly string[]): Promise<(string | undefined)[]>;
  /** The entries whose keys start with `prefix`, in key order. */
  range(prefix: string): Promise<[key: string, value: string][]>;
  /** Writes all of the batch durably, or none of it; null deletes. It is called at most once for each write lock. */
  write(batch: ReadonlyMap<string, string | null>): Promise<void>;
  /** Waits for the one write lock, which all tabs or processes share. */
  lockWrites(): Promise<Release>;
  /** Waits for a name to be free, and marks it as in use until it is released or its holder dies. */
  claim(name: string): Promise<Release>;
  isClaimed(name: string): Promise<boolean>;
  close(): void;
}

/** Sorts after every key that starts with the prefix, which ends in a slash. */
export function prefixEnd(prefix: string): string {
  return `${prefix.slice(0, -1)}0`;
}
