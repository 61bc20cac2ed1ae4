import { message, type Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { IGNORED } from '$lib/core/values/unknown';
import type { Column, Row } from '$lib/core/values/value';
import { BatchBuilder, type Batch } from '$lib/table/batch';
import { MemoryMeter } from '$lib/table/budget';
import type { ColumnReader } from './column-reader';
import type { PageRows } from './pages';

/** What a bad row takes in memory besides its texts, roughly. */
const BAD_ROW_BYTES = 600;

export interface BadRow {
  index: number;
  texts: Row;
  /** About the first of its fields that could not be read. */
  reason: Message;
}

/** What happens to a value that cannot be read: it becomes unknown, or its row is one of at most so many bad ones. */
export type Tolerance = 'ignore' | number;

/** One pass of an extract: it types batches of raw values straight into columns. */
export class TypedRows {
  /** All the rows that came, bad ones included. */
  count = 0;
  /** In order. The list ends with the first one past the tolerance, and then there is no result. */
  readonly bad: BadRow[] = [];
  ignored?: { count: number; cause: Message };
  /** For each field, whether any row had it. */
  readonly found: boolean[];
  #builder?: BatchBuilder;
  readonly #meter = new MemoryMeter();

  /** `columns` are those at the positions `kept` in a page's own row, and then the readers' fields. */
  constructor(
    private readonly columns: readonly Column[],
    private readonly kept: readonly number[],
    private readonly readers: readonly ColumnReader[],
    private readonly tolerance: Tolerance
  ) {
    this.found = readers.map(() => false);
  }

  add(batch: PageRows): void {
    const { readers, tolerance } = this;
    batch.columns.forEach((raws, at) => {
      if (!raws || batch.count === 0) return;
      this.found[at] = true;
      readers[at].examine(raws, batch);
    });
    // A pass that will be repeated, or will fail, goes on only for the evidence and for the mistakes of the source.
    const isLost = (tolerance !== 'ignore' && this.bad.length > tolerance) || readers.some(({ outdated }) => outdated);
    if (!isLost && batch.count > 0) this.#append(batch);
    this.count += batch.count;
  }

  /** Without the bad rows. */
  finish(): Batch {
    const all = (this.#builder ?? new BatchBuilder(this.columns, 0)).finish();
    return this.bad.length > 0 ? all.take(this.goodRows()) : all;
  }

  goodRows(): Int32Array {
    const good = new Int32Array(this.count - this.bad.length);
    for (let [index, passed] = [0, 0]; index < this.count; index++) {
      if (this.bad[passed]?.index === index) passed++;
      else good[index - passed] = index;
    }
    return good;
  }

  #append(batch: PageRows): void {
    const { count, columns, row } = batch;
    const { kept, readers, tolerance } = this;
    const { vectors } = (this.#builder ??= new BatchBuilder(this.columns, count));
    kept.forEach((position, at) => {
      for (let index = 0; index < count; index++) vectors[at].append(row?.[position] ?? null);
    });
    const causes = new Map<number, Message>();
    let failures = 0;
    readers.forEach((reader, at) => {
      const [raws, vector] = [columns[at], vectors[kept.length + at]];
      for (let index = 0; index < count; index++) {
        try {
          reader.append(raws?.[index] ?? '', vector);
        } catch (error) {
          if (!(error instanceof LoadbookError) || error.reason.code === 'table.overBudget') throw error;
          failures++;
          if (!causes.has(index))
            causes.set(index, message('at.field', { field: reader.field.name, cause: error.reason }));
          vector.append(tolerance === 'ignore' ? IGNORED : null);
        }
      }
    });
    for (const [index, cause] of [...causes].sort(([a], [b]) => a - b)) {
      if (tolerance === 'ignore') {
        (this.ignored ??= { count: 0, cause: batch.place(index, cause) }).count += failures;
        return;
      }
      if (this.bad.length > tolerance) return;
      const texts = readers.map((reader, at) => reader.keptText(columns[at]?.[index] ?? ''));
      this.#meter.add(texts.reduce<number>((sum, text) => sum + 2 * (text?.length ?? 0), BAD_ROW_BYTES));
      // A text that was cut from a chunk of the file would keep all of that alive.
      this.bad.push(structuredClone({ index: this.count + index, texts, reason: batch.place(index, cause) }));
    }
  }
}
