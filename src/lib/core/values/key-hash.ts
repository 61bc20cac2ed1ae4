import type { Value } from './value';

const SEED = 0x811c9dc5 | 0;
const PRIME = 0x01000193;

/** FNV-1a of the values at these positions, or of all. Lists of equal values share it, and others seldom do. */
export function keyHash(values: readonly (Value | undefined)[], positions?: readonly number[]): number {
  let hash = SEED;
  const { length } = positions ?? values;
  for (let part = 0; part < length; part++) {
    const value = values[positions ? positions[part] : part];
    hash = Math.imul(hash ^ (typeof value === 'string' ? textHash(value) : Number(value ?? -1)), PRIME);
    hash = Math.imul(hash ^ (hash >>> 15), PRIME);
  }
  return hash ^ (hash >>> 16);
}

let [lastText, lastHash] = ['', SEED];

/** One key is looked for in several indexes in a row, and rows in a row often share a date. */
function textHash(text: string): number {
  if (text === lastText) return lastHash;
  let hash = SEED;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), PRIME);
  lastText = text;
  return (lastHash = hash);
}

const [HASH, NUMBER, NEXT, WIDTH] = [0, 1, 2, 3];
const NONE: readonly number[] = [];

/**
 * Row numbers by the hash of their key, in typed arrays: 16 bytes a row, and nothing for the garbage collector to
 * walk. It holds no keys, so whoever asks must compare them.
 */
export class HashedRows {
  /** Each is the offset of a chain's latest entry. No entry is at 0, which ends a chain. */
  #buckets: Int32Array;
  #entries: Int32Array;
  #used = WIDTH;
  /** The chain of entries that were removed. */
  #free = 0;

  /** `capacity` is the expected number of rows. There may be more. */
  constructor(capacity = 0) {
    const size = Math.max(64, 2 ** Math.ceil(Math.log2(capacity + 1)));
    [this.#buckets, this.#entries] = [new Int32Array(size), new Int32Array(size * WIDTH)];
  }

  add(hash: number, number: number): void {
    if (this.#free === 0 && this.#used === this.#entries.length) this.#grow();
    const entry = this.#free || (this.#used += WIDTH) - WIDTH;
    this.#free &&= this.#entries[entry + NEXT];
    this.#entries[entry + HASH] = hash;
    this.#entries[entry + NUMBER] = number;
    this.#link(entry);
  }

  /** Gives how many entries it had to look at. */
  remove(hash: number, number: number): number {
    let passed = 0;
    const [entries, bucket] = [this.#entries, hash & (this.#buckets.length - 1)];
    for (let before = 0, entry = this.#buckets[bucket]; entry; before = entry, entry = entries[entry + NEXT]) {
      passed++;
      if (entries[entry + NUMBER] !== number) continue;
      if (before) entries[before + NEXT] = entries[entry + NEXT];
      else this.#buckets[bucket] = entries[entry + NEXT];
      entries[entry + NEXT] = this.#free;
      this.#free = entry;
      break;
    }
    return passed;
  }

  /** The numbers that were added with this hash, ascending. */
  candidates(hash: number): readonly number[] {
    const entries = this.#entries;
    let found: number[] | undefined;
    for (let entry = this.#buckets[hash & (this.#buckets.length - 1)]; entry; entry = entries[entry + NEXT])
      if (entries[entry + HASH] === hash && !found?.push(entries[entry + NUMBER])) found = [entries[entry + NUMBER]];
    return found && found.length > 1 ? found.sort((a, b) => a - b) : (found ?? NONE);
  }

  #link(entry: number): void {
    const bucket = this.#entries[entry + HASH] & (this.#buckets.length - 1);
    this.#entries[entry + NEXT] = this.#buckets[bucket];
    this.#buckets[bucket] = entry;
  }

  #grow(): void {
    const full = this.#entries;
    this.#buckets = new Int32Array(2 * this.#buckets.length);
    this.#entries = new Int32Array(2 * full.length);
    this.#entries.set(full);
    for (let entry = WIDTH; entry < full.length; entry += WIDTH) this.#link(entry);
  }
}
