import type { MarkedRow } from '$lib/core/values/unknown';
import type { Column, Row, Value } from '$lib/core/values/value';
import { checkBudget, MemoryMeter } from './budget';
import type { Indexes, Vector } from './vector';
import { VectorBuilder } from './vector-builder';

/** What a value takes in an array of rows, roughly: a pointer and a short string. A row's array takes as much as two. */
const BYTES_PER_LISTED_VALUE = 32;

/** Rows, kept as one vector for each column. It never changes. */
export class Batch {
  static readonly EMPTY = new Batch([], []);

  /** `length` needs to be given only where there may be no columns. */
  constructor(
    readonly columns: readonly Column[],
    readonly vectors: readonly Vector[],
    readonly length: number = vectors[0]?.length ?? 0
  ) {}

  /** A row may hold the causes of unknown values. */
  static fromRows(columns: readonly Column[], rows: readonly MarkedRow[]): Batch {
    const builder = new BatchBuilder(columns, rows.length);
    for (const row of rows) builder.appendRow(row);
    return builder.finish();
  }

  /** The rows of all the batches, whose columns have the same types as `columns`, in the same order. */
  static concat(columns: readonly Column[], batches: readonly Batch[]): Batch {
    const filled = batches.filter(({ length }) => length > 0);
    if (filled.length === 1) return new Batch(columns, filled[0].vectors, filled[0].length);
    const length = filled.reduce((sum, batch) => sum + batch.length, 0);
    checkBudget(filled.reduce((sum, batch) => sum + batch.length * batch.rowBytes, 0));
    const builder = new BatchBuilder(columns, length);
    for (const batch of filled) builder.appendBatch(batch);
    return builder.finish();
  }

  /** The bytes that each row takes, without the dictionaries, which `take` and `slice` share. */
  get rowBytes(): number {
    return this.vectors.reduce((sum, vector) => sum + vector.rowBytes, 0);
  }

  get byteLength(): number {
    const dictionaries = [...new Set(this.vectors.map(({ dictionary }) => dictionary))];
    return dictionaries.reduce((sum, { byteLength }) => sum + byteLength, this.length * this.rowBytes);
  }

  get hasUnknowns(): boolean {
    return this.vectors.some((vector) => vector.unknowns);
  }

  /** The canonical value. It is null for an unknown one. */
  get(row: number, column: number): Value {
    return this.vectors[column].get(row);
  }

  row(row: number): Row {
    return this.vectors.map((vector) => vector.get(row));
  }

  /** The row with the cause in place of each unknown value. */
  markedRow(row: number): MarkedRow {
    return this.vectors.map((vector) => vector.marked(row));
  }

  /** For small batches only: it makes an array for each row and a string for each number. */
  toRows(): Row[] {
    return this.#toList((row) => this.row(row));
  }

  toMarkedRows(): MarkedRow[] {
    return this.#toList((row) => this.markedRow(row));
  }

  /** The rows at these positions, in their order. -1 gives a row of nulls. */
  take(rows: Indexes): Batch {
    checkBudget(rows.length * this.rowBytes);
    return this.#map((vector) => vector.take(rows), rows.length);
  }

  /** It copies nothing. `to` may lie past the end. */
  slice(from: number, to: number = this.length): Batch {
    const end = Math.min(to, this.length);
    if (from === 0 && end === this.length) return this;
    return this.#map((vector) => vector.slice(from, end), Math.max(0, end - from));
  }

  /** The columns at these positions, in their order. It copies nothing. */
  select(columns: readonly number[]): Batch {
    return new Batch(
      columns.map((at) => this.columns[at]),
      columns.map((at) => this.vectors[at]),
      this.length
    );
  }

  /** The same rows in buffers of their own, so that a part which is kept for long does not keep the whole alive. */
  compact(): Batch {
    return this.#map((vector) => vector.compact(), this.length);
  }

  #toList<T>(rowAt: (row: number) => T): T[] {
    checkBudget(this.length * (this.vectors.length + 2) * BYTES_PER_LISTED_VALUE);
    const rows: T[] = [];
    for (let row = 0; row < this.length; row++) rows.push(rowAt(row));
    return rows;
  }

  #map(change: (vector: Vector) => Vector, length: number): Batch {
    return new Batch(this.columns, this.vectors.map(change), length);
  }
}

/** Makes a batch row by row, or through `vectors` value by value. It fails once the batch passes the memory budget. */
export class BatchBuilder {
  readonly vectors: readonly VectorBuilder[];
  /** Counts the rows where there are no columns. */
  #rows = 0;

  /** `capacity` is the expected number of rows. There may be more or fewer. */
  constructor(
    readonly columns: readonly Column[],
    capacity?: number
  ) {
    checkBudget((capacity ?? 0) * columns.length * Int32Array.BYTES_PER_ELEMENT);
    const meter = new MemoryMeter();
    this.vectors = columns.map((column) => new VectorBuilder(column, capacity, meter));
  }

  get length(): number {
    return this.vectors[0]?.length ?? this.#rows;
  }

  appendRow(row: MarkedRow): void {
    for (let at = 0; at < this.vectors.length; at++) this.vectors[at].append(row[at]);
    this.#rows++;
  }

  appendBatch(batch: Batch): void {
    this.vectors.forEach((builder, at) => builder.appendVector(batch.vectors[at]));
    this.#rows += batch.length;
  }

  /** A copy of the rows so far, from this one on. The builder can go on being used. */
  slice(from: number): Batch {
    return new Batch(
      this.columns,
      this.vectors.map((builder) => builder.slice(from)),
      this.length - from
    );
  }

  /** Every column must have been given as many values. The builder must not be used after this. */
  finish(): Batch {
    const { length } = this;
    if (this.vectors.some((builder) => builder.length !== length)) throw new RangeError('Columns differ in length');
    return new Batch(
      this.columns,
      this.vectors.map((builder) => builder.finish()),
      length
    );
  }
}
