import { textOf, type PathNode } from '$lib/io/formats/path';
import { message, type Message } from '$lib/messages/message';
import type { PageRows } from './pages';

const IDENTIFYING = ['Номер', 'Дата', 'Сумма', 'ПлательщикСчет', 'ПолучательСчет', 'ДатаСписано', 'ДатаПоступило'];

const valuesOf = (node: PathNode | undefined, key: string): string[] =>
  node?.children?.filter(({ name }) => name === key).map(textOf) ?? [];

/** The accounts that the top of a bank statement names. Empty if it names none. */
export const accountsOf = (top: PathNode): string => valuesOf(top.children?.[0], 'РасчСчет').sort().join();

/** What tells a document from any other in the statements of these accounts. Undefined for another kind of row. */
export function documentIdentity(row: PathNode, accounts: string): string | undefined {
  if (row.name !== 'СекцияДокумент' || accounts === '') return undefined;
  return [accounts, ...IDENTIFYING.map((key) => valuesOf(row, key))].join('\n');
}

/** Statements whose periods overlap have the same documents. Each is read once, or as often as one file has it. */
export class RepeatedDocuments {
  readonly #counts = new Map<string, number>();

  /** Passes on the batches of one pass, and forgets the pass before. */
  async *follow(batches: AsyncIterable<PageRows>): AsyncGenerator<PageRows> {
    this.#counts.clear();
    const given = new Map<string, number>();
    let own = { file: '', met: new Map<string, number>() };
    const isNew = (identity: string | undefined): boolean => {
      if (identity === undefined) return true;
      const times = (own.met.get(identity) ?? 0) + 1;
      own.met.set(identity, times);
      if (times <= (given.get(identity) ?? 0)) return false;
      given.set(identity, times);
      return true;
    };
    for await (const batch of batches) {
      const { file = '', identities = [] } = batch;
      if (file !== own.file) own = { file, met: new Map() };
      const kept = identities.flatMap((identity, index) => (isNew(identity) ? index : []));
      if (kept.length === identities.length) {
        yield batch;
        continue;
      }
      this.#counts.set(file, (this.#counts.get(file) ?? 0) + batch.count - kept.length);
      const columns = batch.columns.map((raws) => raws && kept.map((index) => raws[index]));
      yield { ...batch, count: kept.length, columns, place: (index, cause) => batch.place(kept[index], cause) };
    }
  }

  warnings(): Message[] {
    return [...this.#counts].map(([file, count]) =>
      message('at.file', { file, cause: message('extract.repeatedDocuments', { count }) })
    );
  }
}
