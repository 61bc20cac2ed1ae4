import { compileMapping } from '$lib/formula/formula';
import { LoadbookError } from '$lib/core/error';
import { attributeOf } from '$lib/core/types/object-type';
import { isUnknown, plain, type MarkedRow } from '$lib/core/values/unknown';
import type { Row, Values } from '$lib/core/values/value';
import type { CellContext, Output, Rows } from '$lib/cells/cell';
import type { Cell, CellOf } from '$lib/cells';
import { marked } from '$lib/cells/gaps';
import { LAST } from '$lib/notebook/graph';
import { shapeOf, type Plan } from '$lib/notebook/plan';
import { PASSED_OVER, type ReplayRoute } from './route';
import { RowLineage, type RowAccount } from './lineage';
import { evaluator } from '$lib/cells/transform/steps/step';

/** A stored row that a save would write, by its key, and the attributes that the save gives. */
export interface TargetRow {
  table: string;
  key: readonly string[];
  values: Row;
  attributes: readonly string[];
}

/**
 * The stored rows that each of some bad rows stands for. They go along the route with all errors ignored, as a row's key
 * is most often sound. A row has no targets where a part of one cannot be worked out. The plan's tables must be open.
 */
export async function targetsOf(
  plan: Plan,
  route: ReplayRoute,
  input: Output,
  count: number,
  given: Values
): Promise<TargetRow[][]> {
  const targets = Array.from({ length: count }, (): TargetRow[] => []);
  const doubtful = new Set<number>();
  const lineage = new RowLineage(count);
  const outputs = new Map<string | undefined, Output>();
  let parameters = given;

  const run = async (cell: Cell, from: Output | undefined): Promise<RowAccount | undefined> => {
    let account: RowAccount | undefined;
    const context = lenientContext(from, parameters, (id) => outputs.get(id) as Rows);
    const prepared = plan.prepare(cell, shapeOf(from), (id) => shapeOf(outputs.get(id)));
    const result = await prepared.run({ ...context, account: (told) => (account = told) });
    if (result.type === 'output') outputs.set(cell.id, result.output).set(LAST, result.output);
    if (result.type === 'set') parameters = result.parameters;
    return account;
  };

  for (const { cell, input: source } of route.again) await run(cell, outputs.get(source));
  const last = route.cells.findIndex(({ id }) => id === route.saves.at(-1));
  for (const [at, cell] of route.cells.slice(0, last + 1).entries()) {
    if (cell.disabled || PASSED_OVER.has(cell.kind)) continue;
    const from = at === 0 ? input : outputs.get(plan.graph.source(cell));
    const account = cell.kind === 'save' ? undefined : await run(cell, from);
    const carrier = route.carriers.find((each) => each.cell === cell);
    if (!carrier) continue;
    const rows = lineage.add(cell, carrier.source, account?.origins);
    for (const [index, { kind }] of account?.leftOut ?? []) if (kind !== 'filter') doubtful.add(rows[index]);
    if (cell.kind !== 'save' || cell.dry) continue;
    keysOf(plan, cell, from as Rows, parameters).forEach((target, index) =>
      target ? targets[rows[index]].push(target) : doubtful.add(rows[index])
    );
  }
  return targets.map((each, row) => (doubtful.has(row) ? [] : each));
}

function keysOf(plan: Plan, cell: CellOf<'save'>, input: Rows, parameters: Values): (TargetRow | undefined)[] {
  const { table, map, mode } = cell;
  const scope = { ...plan.startRules.scope, fields: input.columns, attributes: plan.attributesAt(cell.id) };
  const type = scope.tables.types.table(table);
  const key = cell.key ?? type.keys[0];
  const attributes = mode === 'delete' ? key : Object.keys(map);
  const parts = key.map((name) => evaluator(compileMapping(map[name], scope, attributeOf(type, name)), input.columns));
  return marked(input.rows, input.gaps).map((row: MarkedRow) => {
    try {
      const values = parts.map((part) => part(row, parameters));
      const isWhole = values.every((value) => value !== null && !isUnknown(value));
      return isWhole ? { table, key, values: plain(values), attributes } : undefined;
    } catch (error) {
      if (error instanceof LoadbookError) return undefined;
      throw error;
    }
  });
}

/** Enough for the kinds of cell that a route has, none of which calls out. */
function lenientContext(input: Output | undefined, parameters: Values, outputOf: (id: string) => Rows): CellContext {
  const rows = input && 'rows' in input ? input : undefined;
  const unheard = (): void => undefined;
  const context: Partial<CellContext> = {
    rows: rows?.rows ?? [],
    content: input && 'bytes' in input ? input : { bytes: new Uint8Array() },
    parameters,
    lenient: true,
    rowsOf: (id) => outputOf(id).rows,
    gapsOf: (id) => (id === undefined ? rows : outputOf(id))?.gaps,
    log: unheard,
    warn: unheard,
    show: unheard,
    yieldToEventLoop: async () => undefined
  };
  return context as CellContext;
}
