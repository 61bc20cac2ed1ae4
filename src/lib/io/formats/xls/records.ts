import { fail } from '$lib/core/error';

/** The records that are read, by their names in Microsoft's [MS-XLS]. */
export const RECORD = {
  Formula: 0x06,
  EOF: 0x0a,
  Date1904: 0x22,
  FilePass: 0x2f,
  Font: 0x31,
  Continue: 0x3c,
  CodePage: 0x42,
  Uncalced: 0x5e,
  BoundSheet: 0x85,
  MulRk: 0xbd,
  RString: 0xd6,
  XF: 0xe0,
  MergeCells: 0xe5,
  SST: 0xfc,
  LabelSst: 0xfd,
  RecalcId: 0x1c1,
  Number: 0x203,
  Label: 0x204,
  BoolErr: 0x205,
  String: 0x207,
  Row: 0x208,
  Array: 0x221,
  Table: 0x236,
  RK: 0x27e,
  Format: 0x41e,
  ShrFmla: 0x4bc,
  BOF: 0x809
} as const;

const HEADER_BYTES = 4;
const [WIDE, HAS_PHONETICS, HAS_RUNS] = [1, 4, 8];

/** Walks the records of a workbook's stream. Reading goes on into a record's continuations, and fails past their end. */
export class RecordReader {
  type = 0;
  /** Where the current record starts. */
  offset = 0;
  #at = 0;
  #end = 0;
  readonly #view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Moves to the record at this offset, by default the next one, and gives its type. */
  next(offset = this.#end): number {
    if (offset + HEADER_BYTES > this.bytes.length) fail('xlsx.damaged');
    this.offset = offset;
    this.#at = offset + HEADER_BYTES;
    this.#end = this.#at + this.#view.getUint16(offset + 2, true);
    if (this.#end > this.bytes.length) fail('xlsx.damaged');
    return (this.type = this.#view.getUint16(offset, true));
  }

  /** The bytes that are left in this record, without its continuations. */
  get left(): number {
    return this.#end - this.#at;
  }

  get hasMore(): boolean {
    const end = this.#end;
    return (
      this.left > 0 || (end + HEADER_BYTES <= this.bytes.length && this.#view.getUint16(end, true) === RECORD.Continue)
    );
  }

  byte(): number {
    return this.bytes[this.#take(1)];
  }

  short(): number {
    return this.#view.getUint16(this.#take(2), true);
  }

  long(): number {
    return this.#view.getUint32(this.#take(4), true);
  }

  double(): number {
    return this.#view.getFloat64(this.#take(8), true);
  }

  /** So many bytes of this record. */
  slice(length: number): Uint8Array {
    const start = length > 0 ? this.#take(length) : 0;
    return this.bytes.subarray(start, start + length);
  }

  skip(length: number): void {
    while (length > this.left) {
      length -= this.left;
      this.#continue();
    }
    this.#at += length;
  }

  /** A string of Excel 97, after its length. Each continuation says anew whether its characters take one byte or two. */
  unicode(length: number): string {
    if (length === 0 && this.left === 0) return '';
    let flags = this.byte();
    const runs = flags & HAS_RUNS ? this.short() : 0;
    const phonetics = flags & HAS_PHONETICS ? this.long() : 0;
    const codes: number[] = [];
    while (codes.length < length) {
      if (this.left === 0) flags = this.byte();
      else codes.push(flags & WIDE ? this.short() : this.byte());
    }
    this.skip(runs * 4 + phonetics);
    return String.fromCharCode.apply(null, codes);
  }

  #take(length: number): number {
    while (this.left === 0) this.#continue();
    if (length > this.left) fail('xlsx.damaged');
    return (this.#at += length) - length;
  }

  #continue(): void {
    if (this.next() !== RECORD.Continue) fail('xlsx.damaged');
  }
}
