import { deleteDexieStorage, openDexieStorage } from './dexie-storage';
import { writeAlone, type Storage } from './storage';

const ENTRIES = 'workspace/';

export interface CatalogEntry {
  id: string;
  /** The first two have none until they are renamed. */
  name?: string;
  sample: boolean;
  madeAt: number;
  /** It is being filled or removed, and is no workspace yet, or any more. */
  hidden?: true;
}

/** A browser's list of workspaces, in a database of its own. A workspace appears and disappears whole. */
export class Catalog {
  static async open(locks: LockManager, prefix = 'loadbook'): Promise<Catalog> {
    const catalog = new Catalog(await openDexieStorage(`${prefix}-catalog`, locks), locks, prefix);
    await catalog.#sweep();
    return catalog;
  }

  private constructor(
    readonly storage: Storage,
    readonly locks: LockManager,
    readonly prefix: string
  ) {}

  /** From the oldest. */
  async list(): Promise<CatalogEntry[]> {
    return (await this.#entries()).filter(({ hidden }) => !hidden).sort((a, b) => a.madeAt - b.madeAt);
  }

  /** The storage of a listed workspace. */
  connect(id: string): Promise<Storage | undefined> {
    return this.#alone(id, async (entry) => (entry && !entry.hidden ? this.#storageOf(id) : undefined));
  }

  /** Lists a workspace once `fill` has ended; if that fails, nothing is left. One that is listed stays as it is. */
  add(entry: CatalogEntry, fill: (storage: Storage) => Promise<Partial<CatalogEntry> | void>): Promise<void> {
    const { id } = entry;
    return this.#alone(id, async (before) => {
      if (before && !before.hidden) return;
      if (before) await this.#erase(id);
      await this.#put(id, { ...entry, hidden: true });
      const storage = await this.#storageOf(id);
      try {
        await this.#put(id, { ...entry, ...(await fill(storage)) });
      } catch (error) {
        await this.#erase(id);
        throw error;
      } finally {
        storage.close();
      }
    });
  }

  /** Lists a workspace whose database may be older than the catalog, and so must never be erased unasked. */
  adopt(entry: CatalogEntry, fill: (storage: Storage) => Promise<void>): Promise<void> {
    return this.#alone(entry.id, async (before) => {
      if (before && !before.hidden) return;
      if (before) await this.#erase(entry.id);
      const storage = await this.#storageOf(entry.id);
      await fill(storage).finally(() => storage.close());
      await this.#put(entry.id, entry);
    });
  }

  rename(id: string, name: string): Promise<void> {
    return this.#alone(id, async (entry) => entry && this.#put(id, { ...entry, name }));
  }

  remove(id: string): Promise<void> {
    return this.#alone(id, async (entry) => {
      if (entry) await this.#put(id, { ...entry, hidden: true });
      await this.#erase(id);
    });
  }

  /** Clears what a tab that died left half made or half removed. */
  async #sweep(): Promise<void> {
    for (const { id, hidden } of await this.#entries()) {
      if (hidden && !(await this.storage.isClaimed(ENTRIES + id)))
        await this.#alone(id, async (entry) => entry?.hidden && this.#erase(id));
    }
  }

  async #alone<T>(id: string, work: (entry: CatalogEntry | undefined) => Promise<T>): Promise<T> {
    const release = await this.storage.claim(ENTRIES + id);
    try {
      return await work((await this.#entries()).find((entry) => entry.id === id));
    } finally {
      release();
    }
  }

  async #entries(): Promise<CatalogEntry[]> {
    return (await this.storage.range(ENTRIES)).map(([, text]) => JSON.parse(text) as CatalogEntry);
  }

  async #erase(id: string): Promise<void> {
    await deleteDexieStorage(`${this.prefix}/${id}`);
    await this.#put(id, null);
  }

  #put(id: string, entry: CatalogEntry | null): Promise<void> {
    return writeAlone(this.storage, new Map([[ENTRIES + id, entry && JSON.stringify(entry)]]));
  }

  #storageOf(id: string): Promise<Storage> {
    return openDexieStorage(`${this.prefix}/${id}`, this.locks);
  }
}
