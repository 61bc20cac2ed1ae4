import { message } from '$lib/messages/message';
import { fail, inField, LoadbookError } from '$lib/core/error';
import { measuredBytes } from '$lib/io/formats/archive/unpack';
import {
  checkSize,
  FileBytes,
  HEAD_BYTES,
  headOf,
  MAX_LOADED_BYTES,
  openFile,
  SMALL_FILE_BYTES,
  StreamedBytes
} from '$lib/io/formats/bytes';
import type { Bytes, ReadContext } from '$lib/io/formats/bytes';
import { isZip } from '$lib/io/formats/signatures';
import { entryKey, zipEntries, type ZipEntry } from '$lib/io/formats/zip';
import type { GivenFile } from '../cell';
import { compareNames, isSystemFile, MAX_FILES, type ChosenFile } from './chosen';
import { hashOf } from './hash';

const WORKBOOK_PART = /^(_rels\/\.rels|\[content_types]\.xml|mimetype)$/;

interface Found {
  path: string[];
  bytes: Bytes;
}

/**
 * The files that a cell reads of those chosen: with zips opened, without system files, each content once, and in the order
 * of their names. A name is the file's path below the folder that holds them all.
 */
export async function gatherFiles(chosen: readonly ChosenFile[], context: ReadContext): Promise<GivenFile[]> {
  // One file that is chosen by itself is meant, whatever its name.
  const isSole = chosen.length === 1 && !chosen[0].name.includes('/');
  const wanted = isSole ? chosen : chosen.filter(({ name }) => !isSystemFile(name));
  checkCount(wanted.length);
  const areSmall = wanted.reduce((sum, { blob }) => sum + blob.size, 0) <= SMALL_FILE_BYTES;
  const found: Found[] = [];
  let size = 0;
  for (const { name, folder = '', blob } of wanted) {
    inField(name, () => checkSize(blob.size));
    // A file that stays on disk keeps its head in memory anyway.
    const bytes = await (areSmall || blob.size <= HEAD_BYTES ? openFile(name, blob) : FileBytes.open(name, blob));
    const file = { path: `${folder}/${name}`.split('/').filter(Boolean), bytes };
    for (const each of (await unzipped(file, context)) ?? [file]) {
      checkSize((size += each.bytes.length));
      checkCount(found.push(each));
    }
    await context.yieldToEventLoop();
  }
  if (found.length === 0) fail('file.none');
  return withUniqueNames(await withoutCopies(named(found), context));
}

function checkCount(count: number): void {
  if (count > MAX_FILES) fail('file.tooMany', { limit: MAX_FILES });
}

/** Undefined for anything but a zip of files. One that cannot be listed may be a damaged workbook, which its reader tells. */
async function unzipped({ path, bytes }: Found, context: ReadContext): Promise<Found[] | undefined> {
  const entries = isZip(headOf(bytes)) ? await zipEntries(bytes).catch(() => undefined) : undefined;
  if (!entries || entries.some(({ name }) => WORKBOOK_PART.test(entryKey(name)))) return undefined;
  const files = entries.filter(({ name }) => !entryKey(name).endsWith('/') && !isSystemFile(entryKey(name)));
  checkCount(files.length);
  const areFew = files.reduce((sum, { size }) => sum + size, 0) <= MAX_LOADED_BYTES;
  const found: Found[] = [];
  for (const entry of files) {
    try {
      found.push({
        path: [...path, ...entry.name.split(/[/\\]/).filter(Boolean)],
        bytes: await unpackedEntry(entry, areFew, context)
      });
    } catch (error) {
      if (!(error instanceof LoadbookError)) throw error;
      const cause = /^xlsx\./.test(error.reason.code) ? message('archive.damaged') : error.reason;
      throw new LoadbookError(message('at.file', { file: `${path.at(-1)}/${entry.name}`, cause }));
    }
  }
  return found;
}

/** It is checked against its checksum. A large one, or one of very many, is unpacked again for each reading. */
async function unpackedEntry(entry: ZipEntry, mayKeep: boolean, context: ReadContext): Promise<Bytes> {
  const chunks: ZipEntry['chunks'] = (context) => entry.chunks(context);
  const bytes = await measuredBytes(chunks, context);
  if (mayKeep || bytes.length <= HEAD_BYTES) return bytes;
  return new StreamedBytes(bytes.length, headOf(bytes).slice(0, HEAD_BYTES), chunks);
}

/** In order. macOS spells accented letters in two parts, so names are normalized. */
function named(found: readonly Found[]): GivenFile[] {
  const [{ path: first }] = found;
  const shared = first.findIndex((part, at) => found.some(({ path }) => at === path.length - 1 || path[at] !== part));
  return found
    .map(({ path, bytes }) => ({ name: path.slice(shared).join('/').normalize(), bytes }))
    .sort((a, b) => compareNames(a.name, b.name));
}

/** Of files with the same content, the one with the shortest name stays: `report.xlsx`, and not `report (1).xlsx`. */
async function withoutCopies(files: readonly GivenFile[], context: ReadContext): Promise<GivenFile[]> {
  const sizes = new Map<number, number>();
  for (const { bytes } of files) sizes.set(bytes.length, (sizes.get(bytes.length) ?? 0) + 1);
  const originals = new Map<string, GivenFile>();
  const copies = new Set<GivenFile>();
  for (const file of files.toSorted((a, b) => a.name.length - b.name.length)) {
    if (sizes.get(file.bytes.length) === 1) continue;
    const hash = await hashOf(file, context);
    const original = originals.get(hash);
    if (!original) originals.set(hash, file);
    else {
      copies.add(file);
      if (file.name !== original.name) (original.copies ??= []).push(file.name);
    }
  }
  return files.filter((file) => !copies.has(file));
}

/** A browser does not say where dropped files lie, so two of them can have one name. */
function withUniqueNames(files: readonly GivenFile[]): GivenFile[] {
  const taken = new Set<string>();
  return files.map((file) => {
    let { name } = file;
    for (let number = 2; taken.has(name); number++) name = `${file.name} (${number})`;
    taken.add(name);
    return { ...file, name };
  });
}
