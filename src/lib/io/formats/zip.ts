import { Inflate, ZipPassThrough } from 'fflate';
import { fail, LoadbookError } from '$lib/core/error';
import { checkSize } from './content';

const END = 0x06054b50;
const ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
/** Deflate expands at most about a thousand times, which bounds what one push can add. */
const PUSH_BYTES = 8192;

interface Entry {
  name: string;
  stored: boolean;
  size: number;
  crc: number;
  data: Uint8Array;
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && bytes[3] === 4;
}

/** The container of an .xls file, and of any workbook with a password. */
export function isOldExcel(bytes: Uint8Array): boolean {
  return [0xd0, 0xcf, 0x11, 0xe0].every((byte, index) => bytes[index] === byte);
}

export const CELLS_MARK = 'Loadbook: the cells of a workbook\n';

/** What `writeCells` leaves of a workbook. */
export function isBareCells(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, CELLS_MARK.length)) === CELLS_MARK;
}

export function isWorkbook(bytes: Uint8Array): boolean {
  return isZip(bytes) || isOldExcel(bytes) || isBareCells(bytes);
}

/**
 * Gives an archive's files by name, in any letter case, within the size limit. The directory is read here because
 * fflate's own readers trust the sizes that it states, and would inflate a lying entry to its end.
 */
export function openZip(bytes: Uint8Array): (name: string) => Uint8Array | undefined {
  const files = new Map(zipFiles(bytes).map(([name, read]) => [entryKey(name), read]));
  return (name) => files.get(name.toLowerCase())?.();
}

export const entryKey = (name: string): string => name.replaceAll('\\', '/').toLowerCase();

/** All of an archive's files, even two of one name. */
export function zipFiles(bytes: Uint8Array): [name: string, read: () => Uint8Array][] {
  const entries = unlessDamaged(() => directory(bytes));
  checkSize(entries.reduce((sum, { size }) => sum + size, 0));
  return entries.map((entry) => [entry.name, () => unlessDamaged(() => unpack(entry))]);
}

function unpack(entry: Entry): Uint8Array {
  const bytes = entry.stored ? entry.data : inflate(entry);
  return crc32(bytes) === entry.crc ? bytes : fail('xlsx.checksum');
}

/** fflate works out checksums only for the files that it writes. */
function crc32(bytes: Uint8Array): number {
  const file = new ZipPassThrough('');
  file.ondata = () => {};
  file.push(bytes, true);
  return file.crc >>> 0;
}

/** An archive does not say which code page its names are in. Those that are not UTF-8 must at least stay apart. */
function nameOf(bytes: Uint8Array): string {
  const name = new TextDecoder().decode(bytes);
  return name.includes('\ufffd') ? new TextDecoder('latin1').decode(bytes) : name;
}

function directory(bytes: Uint8Array): Entry[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [short, long] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  const huge = (at: number): number => Number(view.getBigUint64(at, true));
  let end = bytes.length - 22;
  while (long(end) !== END) end--;
  const entries: Entry[] = [];
  let at = long(end + 16) === IN_ZIP64 ? huge(huge(end - 12) + 48) : long(end + 16);
  while (long(at) === ENTRY) {
    let extra = at + 46 + short(at + 28);
    const name = nameOf(bytes.subarray(at + 46, extra));
    const next = extra + short(at + 30) + short(at + 32);
    const numbers = [long(at + 24), long(at + 20), long(at + 42)];
    if (numbers.includes(IN_ZIP64)) while (short(extra) !== 1) extra += 4 + short(extra + 2);
    const [size, packed, header] = numbers.map((number) => (number === IN_ZIP64 ? huge((extra += 8) - 4) : number));
    const start = header + 30 + short(header + 26) + short(header + 28);
    const data = bytes.subarray(start, start + packed);
    entries.push({ name, stored: short(at + 10) === 0, size, crc: long(at + 16), data });
    at = next;
  }
  return entries;
}

function inflate({ size, data }: Entry): Uint8Array {
  const whole = new Uint8Array(size);
  let length = 0;
  const stream = new Inflate((chunk) => {
    // More than the stated size does not fit, and is a RangeError.
    whole.set(chunk, length);
    length += chunk.length;
  });
  feed(stream, data);
  return length === size ? whole : fail('xlsx.damaged');
}

/** Gives an unpacker all its input in small pieces, so that its listener can stop it at a size limit. */
export function feed(stream: Pick<Inflate, 'push'>, data: Uint8Array): void {
  for (let at = 0; at < data.length; at += PUSH_BYTES)
    stream.push(data.subarray(at, at + PUSH_BYTES), at + PUSH_BYTES >= data.length);
}

function unlessDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof LoadbookError) throw error;
    return fail('xlsx.damaged');
  }
}
