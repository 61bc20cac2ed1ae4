import CFB from 'cfb';
import { fail } from '$lib/core/error';

const HEADER_FAT_SECTORS = 109;
const ENTRY_BYTES = 128;
/** cfb follows a chain again from each of its sectors that it meets out of order. It may take this many steps for each. */
const STEPS_PER_SECTOR = 8;

/** The workbook's records, out of the compound file that holds them. It throws whatever cfb does for a damaged one. */
export function workbookStream(file: Uint8Array): Uint8Array {
  checkLinks(file);
  const { FileIndex: entries, FullPaths: paths } = CFB.parse(file as unknown as number[]);
  const atTop = (name: string): CFB.CFB$Entry | undefined =>
    entries.find((_, at) => paths[at].slice(paths[0].length).toLowerCase() === name);
  if (atTop('encryptedpackage')) fail('workbook.encrypted');
  const { content, size } = atTop('workbook') ?? atTop('book') ?? fail('xlsx.notWorkbook');
  return content.length === size ? Uint8Array.from(content) : fail('xlsx.damaged');
}

/** cfb follows sectors or directory entries that link in a circle until it runs out of memory. */
function checkLinks(file: Uint8Array): void {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  // Some writers do not fill the last sector.
  const long = (at: number): number => (at + 4 > file.length ? -1 : view.getInt32(at, true));
  if (file.length < 512) fail('xlsx.damaged');
  const size = view.getUint16(26, true) === 4 ? 4096 : 512;
  const [count, perSector] = [Math.ceil(file.length / size) - 1, size / 4];
  const linksAt = (at: number, length: number): number[] => Array.from({ length }, (_, index) => long(at + index * 4));

  const fat = linksAt(76, HEADER_FAT_SECTORS).filter((sector) => sector >= 0);
  if (long(72) > count) fail('xlsx.damaged');
  for (let [sector, left] = [long(68), long(72)]; sector >= 0 && left > 0; left--) {
    fat.push(...linksAt((sector + 1) * size, perSector - 1));
    sector = long((sector + 2) * size - 4);
  }
  const next = (sector: number): number => {
    const table = fat[Math.floor(sector / perSector)];
    return table >= 0 && table < count ? long((table + 1) * size + (sector % perSector) * 4) : -1;
  };

  let steps = count * STEPS_PER_SECTOR + 1000;
  const seen = new Uint8Array(count);
  const chainFrom = (start: number): number[] => {
    const chain: number[] = [];
    for (let sector = start; sector >= 0 && sector < count; sector = next(sector)) {
      if (--steps < 0) fail('xlsx.damaged');
      seen[sector] = 1;
      chain.push(sector);
    }
    return chain;
  };
  const entries = chainFrom(long(48)).flatMap((sector) =>
    Array.from({ length: size / ENTRY_BYTES }, (_, index) => (sector + 1) * size + index * ENTRY_BYTES)
  );
  const isUsed = (at: number): boolean => file[at + 66] > 0;
  for (const at of entries) if (long(at + 120) >= 4096) chainFrom(long(at + 116));
  seen.fill(0);
  for (let at = 0; at < count; at++) if (!seen[(at + long(48)) % count]) chainFrom((at + long(48)) % count);

  // Each entry has at most one that links to it, and going up from any of them ends.
  const above = new Map<number, number>();
  for (const [index, at] of entries.entries())
    for (const linked of linksAt(at + 68, 3)) {
      if (linked === -1 || (linked === 0 && !isUsed(at))) continue;
      if (linked <= 0 || linked >= entries.length || above.has(linked)) fail('xlsx.damaged');
      above.set(linked, index);
    }
  steps = 1_000_000;
  for (const index of above.keys())
    for (let at: number | undefined = index; at !== undefined; at = above.get(at))
      if (--steps < 0) fail('xlsx.damaged');
}
