import type { RecordValue, Storage } from '../backends/storage';
import { KEYS } from '../format';
import { Page } from './page';
import { decodeTableHead } from './table-head';

/** Reads every page of these tables, one at a time, and fails on one that is damaged or missing. Writers must wait. */
export async function verifyTables(storage: Storage, tables: readonly string[]): Promise<void> {
  for (const table of tables) {
    const [head] = await storage.read<RecordValue>([KEYS.tableHead(table)]);
    for (const summary of decodeTableHead(table, head)) {
      const page = new Page(table, summary);
      const keys = [...page.records.values()].map(({ key }) => key);
      page.load([...page.records.keys()], await storage.read<RecordValue>(keys));
    }
  }
}
