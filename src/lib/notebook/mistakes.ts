import { message, type Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import type { TypeCatalog } from '$lib/core/types/object-type';
import { sameData } from '$lib/core/same-data';
import type { Tables } from '$lib/core/types/table';
import type { Renames } from '$lib/core/types/type-edits';
import { kindOf, tableWriteOf, type Cell } from '$lib/cells';
import type { Notebook } from './notebook';
import { Plan } from './plan';
import type { TableWrite } from '$lib/cells/spec';

/** What would keep a notebook from doing its work, each by a key that tells its place. */
export type Mistakes = Map<string, Message>;

/** The tables whose main key is another, each with the words that say so. */
export type Rekeyed = ReadonlyMap<string, Message>;

export function rekeyedBy(before: TypeCatalog, after: TypeCatalog, renamesOf?: (type: string) => Renames): Rekeyed {
  const rekeyed = new Map<string, Message>();
  for (const { id, keys } of before.tables) {
    const [old, key] = [keys[0], after.get(id).keys[0]];
    if (!old || !key) continue;
    const renamed = old.map((name) => renamesOf?.(id).get(name) ?? name);
    if (!sameData(renamed, key))
      rekeyed.set(id, message('types.otherKey', { id, was: old.join(' + '), key: key.join(' + ') }));
  }
  return rekeyed;
}

interface Options {
  ownStart?: boolean;
  rekeyed?: Rekeyed;
  /** A further check, which throws. */
  check?(plan: Plan): unknown;
}

/** Plans a notebook against some types. Done before and after a change of type, it tells what the change breaks. */
export async function mistakesIn(
  notebook: Notebook,
  tables: Tables,
  now: number,
  options: Options = {}
): Promise<Mistakes> {
  const mistakes: Mistakes = new Map();
  try {
    const plan = await Plan.create(notebook, tables, () => now, { ownStart: options.ownStart });
    for (const [field, cause] of plan.variableProblems)
      mistakes.set(`variable ${field}`, message('at.field', { field, cause }));
    for (const [id, cause] of plan.problems) mistakes.set(`cell ${id}`, inCell(plan.graph.cell(id), cause));
    for (const [place, cause] of pitfallsOf(plan, tables, options.rekeyed)) mistakes.set(place, cause);
    options.check?.(plan);
  } catch (error) {
    if (!(error instanceof LoadbookError)) throw error;
    mistakes.set('notebook', error.reason);
  }
  return mistakes;
}

export function gained(before: Mistakes, after: Mistakes): Message[] {
  return [...after].flatMap(([place, cause]) => (before.has(place) ? [] : cause));
}

const inCell = ({ id, name = id }: Cell, cause: Message): Message => message('at.cell', { id, name, cause });

/** What is planned without a mistake, here or in a called notebook, and shows only on rows. */
function* pitfallsOf(plan: Plan, tables: Tables, rekeyed?: Rekeyed): Generator<[place: string, cause: Message]> {
  for (const { cell, prepared } of plan.compiled()) {
    const { callee, uses, sendsUnnamed = [] } = prepared;
    if (callee) {
      for (const [place, cause] of pitfallsOf(callee, tables, rekeyed))
        yield [`${cell.id}/${place}`, inCell(cell, message('run.inCallee', { notebook: callee.notebook.id, cause }))];
      continue;
    }
    const write = tableWriteOf(cell);
    const unfilled = write && unfilledBy(write, tables);
    if (unfilled) yield [`unfilled ${cell.id}`, inCell(cell, unfilled)];
    for (const name of sendsUnnamed)
      yield [`sends ${cell.id} ${name}`, inCell(cell, message('http.alsoSends', { name }))];
    if (kindOf(cell).ignoresKeys) continue;
    // A save that names its key finds rows as it did.
    const own = write?.key && write.table;
    for (const table of uses.flatMap((usage) => [...(usage.tables ?? [])]))
      if (table !== own && rekeyed?.has(table)) yield [`key ${cell.id}`, inCell(cell, rekeyed.get(table)!)];
  }
}

/** Such a save fails at its first new row. */
function unfilledBy({ table, mode, map }: TableWrite, { types }: Tables): Message | undefined {
  if (mode === 'update' || mode === 'delete') return undefined;
  const unfilled = types
    .get(table)
    .attributes.find(({ name, required, default: preset }) => required && !preset && !Object.hasOwn(map, name));
  return unfilled && message('types.unfilled', { name: unfilled.name });
}
