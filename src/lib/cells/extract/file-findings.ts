import { message, type Message } from '$lib/messages/message';
import type { Field } from './options';
import type { PageRows } from './pages';

/** What each of several files gave, so that the rows of the others do not hide one that is empty or lacks a field. */
export class FileFindings {
  readonly #files = new Map<string, { found?: boolean[]; absence?: Message }>();

  constructor(private readonly fields: readonly Field[]) {}

  /** Passes on the batches of one pass, and forgets the pass before. */
  async *follow(batches: AsyncIterable<PageRows>): AsyncGenerator<PageRows> {
    this.#files.clear();
    for await (const batch of batches) {
      const { found, absence = batch.absence?.reason } = this.#files.get(batch.file!) ?? {};
      const has = (_: Field, at: number): boolean => found?.[at] || batch.columns[at] !== undefined;
      this.#files.set(batch.file!, { found: batch.count > 0 ? this.fields.map(has) : found, absence });
      yield batch;
    }
  }

  /** For each file without rows, why it has none. */
  absences(): Message[] {
    return [...this.#files].flatMap(([file, { found, absence: cause }]) =>
      cause && !found ? message('at.file', { file, cause }) : []
    );
  }

  /** The fields that no row of a file has. */
  lacks(): { file: string; field: Field }[] {
    return [...this.#files].flatMap(([file, { found }]) =>
      found ? this.fields.filter((_, at) => !found[at]).map((field) => ({ file, field })) : []
    );
  }
}
