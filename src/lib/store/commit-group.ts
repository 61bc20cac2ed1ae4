import type { Library } from '$lib/model/library';
import type { TableChanges } from '$lib/model/table';
import type { TypeDefinition } from '$lib/model/type-definition';
import { Draft } from './draft';
import { KEYS, type Change, type Head } from './format';
import { encodePage } from './page';
import { nextStamp } from './stamp';
import type { Workspace } from './workspace';

/** Writes gathered under one hold of the write lock, to be stored in one transaction. */
export class CommitGroup {
  readonly drafts = new Map<string, Draft>();
  readonly head: Head;
  readonly #records = new Map<string, unknown>();
  #redefined = false;

  constructor(
    readonly workspace: Workspace,
    readonly writer: string
  ) {
    const { head } = workspace;
    this.head = { ...head, revision: head.revision + 1, tables: { ...head.tables } };
  }

  /** `value` is turned into JSON at the commit, and must not change before it. Null deletes the record. */
  put(key: string, value: unknown): void {
    this.#records.set(key, value);
  }

  /** Adds to a list that this group alone writes. */
  append(key: string, items: readonly unknown[]): void {
    if (items.length === 0) return;
    if (!this.#records.has(key)) this.#records.set(key, []);
    const list = this.#records.get(key) as unknown[];
    for (const item of items) list.push(item);
  }

  defineTypes(types: readonly TypeDefinition[]): void {
    this.head.types = types;
    this.#redefined = true;
  }

  defineLibrary(library: Library): void {
    this.head.library = library;
    this.#redefined = true;
  }

  /** Writes rows to an open table. Every change to a row goes through here. */
  apply(changes: TableChanges, stamp = nextStamp(this.head.clock, this.workspace.now(), this.head.replica)): void {
    if (changes.inserts.length + changes.updates.length + (changes.deletes?.length ?? 0) === 0) return;
    const { head, writer } = this;
    const draft = this.drafts.get(changes.table) ?? new Draft(this.workspace.table(changes.table));
    this.drafts.set(changes.table, draft);
    head.clock = stamp;
    head.tables[changes.table] = head.revision;
    const change: Change = draft.apply(changes, {
      writer,
      stamp,
      replica: head.replica,
      nextSequence: () => ++head.sequence
    });
    this.append(KEYS.change(writer, head.revision), [change]);
  }

  /** Stores the group, and only then lets other readers see it. */
  async commit(): Promise<void> {
    if (this.#records.size === 0 && !this.#redefined) return;
    const { revision } = this.head;
    const batch = new Map<string, string | null>([[KEYS.head, JSON.stringify(this.head)]]);
    for (const [key, value] of this.#records) batch.set(key, value === null ? null : JSON.stringify(value));
    const finished = [...this.drafts].map(([id, draft]) => {
      const { head, pages } = draft.finish(revision);
      batch.set(KEYS.table(id), JSON.stringify(head));
      for (const [index, page] of pages) batch.set(KEYS.page(id, index), encodePage(page));
      return () => draft.base.advance(revision, head, pages);
    });
    await this.workspace.publish(batch, this.head, finished);
  }
}
