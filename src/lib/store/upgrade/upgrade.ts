import { TypeCatalog, type Attribute } from '$lib/core/types/object-type';
import { RECORD_SIZE, scan, writeAlone, type RecordValue, type Storage } from '../backends/storage';
import { storageError } from '../commits/storage-error';
import { FORMAT, KEYS, needsUpgrade, type Head } from '../format';
import { PAGE_ROWS, paginate, type PageContent, type PageSummary } from '../pages/page';
import { decodeTableHead, encodeTableHead } from '../pages/table-head';
import { upgradeCheckpoints } from './checkpoints';
import { joinedPages, OLD_KEYS, OLD_PAGE_ROWS, readOldPage, readOldTableHead, type OldTableHead } from './format-1';

/** How much of the old pages' text one step converts, unless a single page has more. */
const STEP_SIZE = 4 * RECORD_SIZE;

type Writes = Map<string, RecordValue | null>;

/**
 * Brings a workspace of format 1 to the present one. Each step is one transaction, chosen from what is stored while
 * the write lock is held. So it goes on after a kill, and tabs that open at once share the steps and repeat none.
 *
 * The first step raises the head's format, which a build of format 1 checks under the same lock before it writes.
 */
export async function upgrade(storage: Storage, stepSize = STEP_SIZE): Promise<void> {
  for (;;) {
    const release = await storage.lockWrites();
    try {
      const writes = await nextStep(storage, stepSize);
      if (!writes) return;
      await storage.write(writes);
    } catch (error) {
      throw storageError(error);
    } finally {
      release();
    }
  }
}

/** Copies all records, as of one commit, so that the copy can be upgraded and read while the original stays as it is. */
export async function copyRecords(from: Storage, to: Storage): Promise<void> {
  const release = await from.lockWrites();
  try {
    for await (const record of scan<RecordValue>(from, '', { limit: 10 })) await writeAlone(to, new Map([record]));
  } finally {
    release();
  }
}

async function nextStep(storage: Storage, stepSize: number): Promise<Writes | undefined> {
  const [text] = await storage.read([KEYS.head]);
  const head = text === undefined ? undefined : (JSON.parse(text) as Head);
  if (!head || !needsUpgrade(head)) return undefined;
  const withHead = (upgrading?: true): Writes =>
    new Map([[KEYS.head, JSON.stringify({ ...head, format: FORMAT, upgrading })]]);
  // Made first, so that a workspace whose types cannot be read is left as it is.
  const types = new TypeCatalog(head.types);
  if (head.format < FORMAT) return withHead(true);
  const [old] = await storage.range(OLD_KEYS.tables, { limit: 1 });
  if (!old) {
    const checkpoints = await upgradeCheckpoints(storage, stepSize);
    return checkpoints.size > 0 ? checkpoints : withHead();
  }

  const table = old[0].slice(OLD_KEYS.tables.length);
  // A table whose type was deleted has only blank rows.
  const attributes = types.has(table) ? types.get(table).attributes : [];
  const oldHead = readOldTableHead(old[1]);
  // With no head, this table tells of the damage, and the others open.
  if (!oldHead) return new Map<string, string | null>([[`damaged/${old[0]}`, old[1]]]).set(old[0], null);
  const [stored] = await storage.read<Uint8Array>([KEYS.tableHead(table)]);
  const pages = stored === undefined ? [] : decodeTableHead(table, stored);
  const conversion = new TableConversion(storage, table, attributes, oldHead, pages);
  while (!conversion.isDone && conversion.size < stepSize) await conversion.convertPages(stepSize);
  if (conversion.isDone) conversion.writes.set(old[0], null);
  return conversion.writes.set(KEYS.tableHead(table), encodeTableHead(table, pages));
}

/** Replaces old pages, from the first that `pages` does not cover yet, and adds the new ones to that list. */
class TableConversion {
  readonly writes: Writes = new Map();
  /** Of the old pages' text that it has read. */
  size = 0;
  #rows: number;

  constructor(
    readonly storage: Storage,
    readonly table: string,
    readonly attributes: readonly Attribute[],
    readonly old: OldTableHead,
    readonly pages: PageSummary[]
  ) {
    this.#rows = pages.reduce((sum, { length }) => sum + length, 0);
  }

  get isDone(): boolean {
    return this.#rows >= this.old.lastId;
  }

  /** Takes as many old pages as make one new one, or fewer once they pass `most` in size. */
  async convertPages(most: number): Promise<void> {
    const { table, attributes, old } = this;
    const [first, start] = [this.#rows + 1, this.size];
    const contents: PageContent[] = [];
    let revision = 0;
    let damaged: PageSummary | undefined;
    while (!damaged && !this.isDone && contents.length < PAGE_ROWS / OLD_PAGE_ROWS && this.size - start < most) {
      const [index, length] = [this.#rows / OLD_PAGE_ROWS, Math.min(OLD_PAGE_ROWS, old.lastId - this.#rows)];
      const [text] = await this.storage.read([OLD_KEYS.page(table, index)]);
      const content = readOldPage(text, length, attributes);
      revision = Math.max(revision, old.pages[index]);
      if (content) {
        contents.push(content);
        this.writes.set(OLD_KEYS.page(table, index), null);
      } else {
        // It stays where it is, and is listed with no records: its table tells of the damage, and the others open.
        damaged = { first: this.#rows + 1, length, live: length, revision, sequence: 0, attributes: [] };
      }
      this.#rows += length;
      this.size += text?.length ?? 0;
    }
    for (const page of paginate({ table, first, revision }, joinedPages(contents, attributes))) {
      for (const record of page.records.values()) this.writes.set(record.key, record.bytes());
      this.pages.push(page);
    }
    if (damaged) this.pages.push(damaged);
  }
}
