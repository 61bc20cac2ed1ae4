import { scan } from '../backends/storage';
import type { CommitGroup } from '../commits/commit-group';
import { ordered } from '../format';
import type { Workspace } from '../workspace';

/** Lists of items, each under a number that is higher than the one before. */
export class Journal<Item> {
  readonly #prefix: string;

  constructor(prefix: string) {
    this.#prefix = prefix;
  }

  add(group: CommitGroup, number: number, items: readonly Item[]): void {
    group.append(this.#prefix + ordered(number), items);
  }

  /** The items under higher numbers, from the earliest. */
  async after({ storage }: Workspace, number: number): Promise<Item[]> {
    const records = await storage.range(this.#prefix, { after: `${this.#prefix}${ordered(number)}/` });
    return records.flatMap(([, text]) => JSON.parse(text) as Item[]);
  }

  async *fromLatest({ storage }: Workspace): AsyncGenerator<Item[]> {
    for await (const [, text] of scan(storage, this.#prefix, { reverse: true, limit: 20 }))
      yield JSON.parse(text) as Item[];
  }

  /** Deletes all but the latest lists. */
  async keepLists(group: CommitGroup, count: number): Promise<void> {
    for (const key of (await group.workspace.storage.keys(this.#prefix)).slice(0, -count)) group.put(key, null);
  }

  /** Deletes each list that has at least `count` items after it. */
  async keepItems(group: CommitGroup, count: number): Promise<void> {
    let later = 0;
    for await (const [key, text] of scan(group.workspace.storage, this.#prefix, { reverse: true })) {
      if (later >= count) group.put(key, null);
      else later += (JSON.parse(text) as Item[]).length;
    }
  }
}
