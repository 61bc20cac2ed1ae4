import { shownText, type SheetRow } from '$lib/io/formats/sheet';
import { addsUp, figureColumns, figuresOf, type Figures } from './figures';

/** A worksheet's rows in groups, each with a row of its own that adds it up. */
export interface Groups {
  /** The groups' own rows. */
  heads: Set<SheetRow>;
  /** For a row inside groups, their names, from the outermost in. */
  names: Map<SheetRow, string[]>;
  depth: number;
}

/** The depth, from 0, that a path such as `#group1` names. */
export function groupNumber(path: string): number | undefined {
  return /^#group[1-9]\d?$/.test(path) ? Number(path.slice(6)) - 1 : undefined;
}

export function groupPaths(groups: Groups | undefined): string[] {
  return Array.from({ length: groups?.depth ?? 0 }, (_, depth) => `#group${depth + 1}`);
}

/**
 * Finds groups by outline levels, else by indents. People also use both just to fold or set off rows, so they count only
 * if most of the rows that head them, all above or all below, add them up.
 */
export function findGroups(rows: readonly SheetRow[]): Groups | undefined {
  const figures = figuresOf(rows);
  for (const key of ['level', 'indent'] as const) {
    if (!rows.some((row) => row[key])) continue;
    const down = rows.map((_, index) => index);
    const [best] = [down, down.toReversed()]
      .map((order) => nest(order, (index) => rows[index][key] ?? 0))
      .map((members) => ({ members, score: scoreOf(members, rows, figures) }))
      .sort((a, b) => b.score - a.score);
    if (best.score > 0) return named(best.members, rows);
  }
  return undefined;
}

/** By the index of each row that deeper ones follow, those directly under it. A head is listed before its members. */
function nest(order: number[], levelOf: (index: number) => number): Map<number, number[]> {
  const members = new Map<number, number[]>();
  const open: number[] = [];
  for (const index of order) {
    while (open.length > 0 && levelOf(open.at(-1)!) >= levelOf(index)) open.pop();
    const head = open.at(-1);
    if (head !== undefined && !members.get(head)?.push(index)) members.set(head, [index]);
    open.push(index);
  }
  return members;
}

/** The heads that add up their members, less those whose figures do not. */
function scoreOf(members: Map<number, number[]>, rows: readonly SheetRow[], figures: Figures): number {
  let score = 0;
  for (const [head, inside] of members) {
    const columns = figureColumns(rows[head])
      .map(figures)
      .filter((column) => column[head] !== 0);
    const fits = (column: Float64Array): boolean =>
      addsUp(
        column[head],
        inside.reduce((sum, index) => sum + column[index], 0),
        inside.length
      );
    if (columns.length > 0) score += columns.some(fits) ? 1 : -1;
  }
  return score;
}

function named(members: Map<number, number[]>, rows: readonly SheetRow[]): Groups {
  const groups: Groups = { heads: new Set(), names: new Map(), depth: 0 };
  for (const [index, inside] of members) {
    const head = rows[index];
    const name = head.cells.find((cell) => cell && (typeof cell === 'string' || cell.kind === 'date')) ?? head.cells[0];
    const names = [...(groups.names.get(head) ?? []), shownText(name)];
    groups.heads.add(head);
    groups.depth = Math.max(groups.depth, names.length);
    for (const member of inside) groups.names.set(rows[member], names);
  }
  return groups;
}
