import { shownText, type SheetRow } from '$lib/io/formats/sheet';
import { addsUp, readFigures, type Figures } from './figures';

/** A worksheet's rows in groups, each with a row of its own that adds it up. Rows are told by their indexes. */
export interface OutlineGroups {
  /** The groups' own rows. */
  heads: ReadonlySet<number>;
  /** For a row inside groups, the name of the one at this depth, from 0 for the outermost. Else it is empty. */
  nameOf(index: number, depth: number): string;
  depth: number;
}

/** The depth, from 0, that a path such as `#group1` names. */
export function groupNumber(path: string): number | undefined {
  return /^#group[1-9]\d?$/.test(path) ? Number(path.slice(6)) - 1 : undefined;
}

export function groupPaths(depth: number): string[] {
  return Array.from({ length: depth }, (_, at) => `#group${at + 1}`);
}

/** For each row, the index of the row that it lies directly under, or -1. */
type Parents = Int32Array;

/** Keeps the outline levels and indents of rows as they stream by, and finds their groups in the end. */
export class GroupFinder {
  #count = 0;
  /** They stay empty while every row has 0. */
  readonly #depths = { level: [] as number[], indent: [] as number[] };

  add({ level, indent }: SheetRow): void {
    if (level) setAt(this.#depths.level, this.#count, level);
    if (indent) setAt(this.#depths.indent, this.#count, indent);
    this.#count++;
  }

  /**
   * Finds groups by outline levels, else by indents. People also use both just to fold or set off rows, so they count only
   * if most of the rows that head them, all above or all below, add them up. `again` reads the same rows once more.
   */
  async finish(again: () => AsyncIterable<SheetRow[]>): Promise<OutlineGroups | undefined> {
    const outlines = Object.values(this.#depths)
      .filter(({ length }) => length > 0)
      .map((depths) => [true, false].map((headsFirst) => nest(depths, this.#count, headsFirst)));
    const names = new Map<number, string>();
    for (const parents of outlines.flat()) for (const head of parents) if (head >= 0) names.set(head, '');
    if (names.size === 0) return undefined;
    const figures = await readFigures(withNames(again(), names), this.#count);
    for (const ways of outlines) {
      const [best] = ways
        .map((parents) => ({ parents, score: scoreOf(parents, figures) }))
        .sort((a, b) => b.score - a.score);
      if (best.score > 0) return named(best.parents, names);
    }
    return undefined;
  }
}

function setAt(list: number[], index: number, value: number): void {
  while (list.length < index) list.push(0);
  list.push(value);
}

function nest(depths: readonly number[], count: number, headsFirst: boolean): Parents {
  const parents = new Int32Array(count);
  const open: number[] = [];
  for (let step = 0; step < count; step++) {
    const index = headsFirst ? step : count - 1 - step;
    while (open.length > 0 && (depths[open.at(-1)!] ?? 0) >= (depths[index] ?? 0)) open.pop();
    parents[index] = open.at(-1) ?? -1;
    open.push(index);
  }
  return parents;
}

/** Passes the rows on, and fills in the name of each one that `names` lists. */
async function* withNames(batches: AsyncIterable<SheetRow[]>, names: Map<number, string>): AsyncGenerator<SheetRow[]> {
  let index = 0;
  for await (const rows of batches) {
    for (const { cells } of rows) {
      if (names.has(index)) {
        const name = cells.find((cell) => cell && (typeof cell === 'string' || cell.kind === 'date')) ?? cells[0];
        names.set(index, shownText(name));
      }
      index++;
    }
    yield rows;
  }
}

/** The heads that add up their members, less those whose figures do not. */
function scoreOf(parents: Parents, figures: Figures): number {
  const members = new Int32Array(parents.length);
  for (const head of parents) if (head >= 0) members[head]++;
  const verdicts = new Int8Array(parents.length);
  const sums = new Float64Array(parents.length);
  for (const column of figures.values()) {
    sums.fill(0);
    for (let index = 0; index < parents.length; index++) if (parents[index] >= 0) sums[parents[index]] += column[index];
    for (let head = 0; head < parents.length; head++)
      if (members[head] > 0 && column[head] !== 0 && verdicts[head] < 1)
        verdicts[head] = addsUp(column[head], sums[head], members[head]) ? 1 : -1;
  }
  return verdicts.reduce((sum, verdict) => sum + verdict, 0);
}

function named(parents: Parents, names: ReadonlyMap<number, string>): OutlineGroups {
  /** By head, its own name after those of the groups around it. */
  const paths = new Map<number, string[]>();
  const pathOf = (head: number): string[] => {
    if (head < 0) return [];
    if (!paths.has(head)) paths.set(head, [...pathOf(parents[head]), names.get(head)!]);
    return paths.get(head)!;
  };
  const depth = parents.reduce((most, head) => (head < 0 ? most : Math.max(most, pathOf(head).length)), 0);
  return { heads: new Set(paths.keys()), nameOf: (index, at) => paths.get(parents[index])?.[at] ?? '', depth };
}
