import { fail } from '$lib/core/error';
import { EMPTY_LIBRARY, type Library } from '$lib/core/types/library';
import { TypeCatalog } from '$lib/core/types/object-type';
import { OWN_ZONE } from '$lib/core/time/own-zone';
import { sameData } from '$lib/core/same-data';
import { FIRST_ROWS } from '$lib/core/types/system-types';
import type { Tables } from '$lib/core/types/table';
import { BY_SETUP, FORMAT, KEYS, randomId, type Head, type TableHead } from './format';
import { Mutex } from './backends/mutex';
import { decodePage, type Page } from './pages/page';
import { stamp } from './commits/stamp';
import type { RecordValue, Storage } from './backends/storage';
import { Table } from './pages/table';
import { Writer } from './commits/writer';

export interface WorkspaceOptions {
  /** What a new workspace will be. One that exists stays what it is. */
  sample: boolean;
  now(): number;
  onCommit?(): void;
}

/** A workspace as committed. It holds the tables that were opened, and reloads only the pages that change. */
export class Workspace implements Tables {
  head: Head;
  types = new TypeCatalog();
  readonly #tables = new Map<string, Table>();
  readonly #turns = new Mutex();

  static async open(storage: Storage, options: WorkspaceOptions): Promise<Workspace> {
    const workspace = new Workspace(storage, options);
    await workspace.open([]);
    if (workspace.head.revision === 0) await workspace.#setUp();
    return workspace;
  }

  private constructor(
    readonly storage: Storage,
    readonly options: WorkspaceOptions
  ) {
    const replica = randomId();
    const clock = stamp(0, 0, replica);
    this.head = {
      format: FORMAT,
      replica,
      sample: options.sample,
      revision: 0,
      clock,
      sequence: 0,
      types: [],
      tables: {}
    };
  }

  get library(): Library {
    return this.head.library ?? EMPTY_LIBRARY;
  }

  /** The zone in which times are typed, shown and exported outside notebooks. */
  get timeZone(): string {
    return this.head.timeZone ?? OWN_ZONE;
  }

  now(): number {
    return this.options.now();
  }

  /** Opens these tables, and brings every open one up to the latest commit. */
  open(ids: Iterable<string>): Promise<void> {
    const wanted = [...ids];
    return this.#turns.run(() => this.#catchUp(wanted));
  }

  table(id: string): Table {
    const table = this.#tables.get(id);
    if (!table) throw new Error(`The table ${id} was read before it was opened`);
    return table;
  }

  async read<T>(key: string): Promise<T | undefined> {
    const [text] = await this.storage.read([key]);
    return text === undefined ? undefined : (JSON.parse(text) as T);
  }

  async list<T>(prefix: string): Promise<T[]> {
    return (await this.storage.range(prefix)).map(([, text]) => JSON.parse(text) as T);
  }

  /** For a commit group: stores its batch, then shows its head and pages all at once. */
  publish(
    batch: ReadonlyMap<string, RecordValue | null>,
    head: Head,
    advances: readonly (() => void)[]
  ): Promise<void> {
    return this.#turns.run(async () => {
      await this.storage.write(batch);
      for (const advance of advances) advance();
      this.#adopt(head, this.#typesOf(head));
      this.options.onCommit?.();
    });
  }

  /**
   * Takes no lock. Each read brings the head and the stale tables' heads as of one moment, with the pages that the
   * read before found missing. When none is missing, all of it is taken in together.
   */
  async #catchUp(wanted: readonly string[]): Promise<void> {
    const loaded = new Map<string, { revision: number; page: Page }>();
    let stale: string[] = [];
    let missing: { id: string; index: number }[] = [];
    for (;;) {
      const pageKeys = missing.map(({ id, index }) => KEYS.page(id, index));
      const [headText, ...texts] = await this.storage.read([KEYS.head, ...stale.map(KEYS.table), ...pageKeys]);
      const head = headText === undefined ? this.head : (JSON.parse(headText) as Head);
      if (head.format > FORMAT) fail('store.newer', { format: head.format });
      // A browser can clear a site's data under an open page. Writing on would store tables with pages missing.
      const replaced =
        headText === undefined || head.replica !== this.head.replica || head.revision < this.head.revision;
      if (replaced && this.head.revision > 0) fail('store.gone');
      const heads = new Map(stale.map((id, at) => [id, JSON.parse(texts[at]!) as TableHead]));
      missing.forEach(({ id, index }, at) =>
        loaded.set(pageKeys[at], { revision: heads.get(id)!.pages[index], page: decodePage(texts[stale.length + at]!) })
      );

      const types = this.#typesOf(head);
      const ids = [...types.withReferenced([...wanted, ...[...this.#tables.keys()].filter((id) => types.has(id))])];
      stale = ids.filter((id) => (head.tables[id] ?? 0) !== (this.#tables.get(id)?.revision ?? 0));
      const changed = (id: string): number[] =>
        heads
          .get(id)
          ?.pages.flatMap((revision, index) => (revision === this.#tables.get(id)?.head.pages[index] ? [] : index)) ??
        [];
      missing = stale.flatMap((id) =>
        changed(id).flatMap((index) =>
          loaded.get(KEYS.page(id, index))?.revision === heads.get(id)!.pages[index] ? [] : { id, index }
        )
      );
      if (missing.length > 0 || stale.some((id) => !heads.has(id))) continue;

      for (const id of ids) if (!this.#tables.has(id)) this.#tables.set(id, new Table(types.get(id)));
      this.#adopt(head, types);
      for (const id of stale) {
        const pages = new Map(changed(id).map((index) => [index, loaded.get(KEYS.page(id, index))!.page]));
        this.table(id).advance(head.tables[id], heads.get(id)!, pages);
      }
      return;
    }
  }

  #typesOf({ types }: Head): TypeCatalog {
    return sameData(types, this.types.own) ? this.types : new TypeCatalog(types);
  }

  #adopt(head: Head, types: TypeCatalog): void {
    Object.assign(this, { head, types });
    for (const [id, table] of this.#tables) {
      if (types.has(id)) table.type = types.get(id);
      else this.#tables.delete(id);
    }
  }

  /** The first rows get the earliest stamp, so that any edit made elsewhere is later. */
  async #setUp(): Promise<void> {
    await this.open(Object.keys(FIRST_ROWS));
    await new Writer(this, BY_SETUP).once((group) => {
      if (this.head.revision > 0) return;
      for (const [table, inserts] of Object.entries(FIRST_ROWS))
        group.apply({ table, inserts, updates: [] }, this.head.clock);
    });
  }
}
