import type { Scope, Usage } from '$lib/formula/term';
import type { Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import type { ObjectType } from '$lib/model/object-type';
import type { Tables } from '$lib/model/table';
import type { Column, Values } from '$lib/model/value';
import { END, type Output, type PreparedCell } from './cell';
import { kindOf, type Cell } from './cells';
import { Graph, LAST } from './graph';
import type { Notebook } from './notebook';
import { RowRules } from './row-rules';

/** What is known of an output without running anything. */
export type Shape = readonly Column[] | 'content';

/** A notebook compiled for a workspace. A cell is prepared once for each shape of input that it can get. */
export class Plan {
  readonly graph: Graph;
  readonly startType: ObjectType;
  readonly startRules: RowRules;
  /** The first mistake of each cell that has one. A run starts only when there are none. */
  readonly problems = new Map<string, Message>();
  readonly #scope: Scope;
  readonly #prepared = new Map<string, { cell: Cell; prepared: PreparedCell }>();

  constructor(
    readonly notebook: Notebook,
    tables: Tables,
    now: () => number
  ) {
    this.graph = new Graph(notebook);
    this.startType = tables.types.get(notebook.start);
    if (!this.startType.starts) fail('objectType.notStart', { id: notebook.start });
    this.#scope = {
      tables,
      now,
      timeZone: notebook.timeZone,
      library: notebook.library,
      fields: [],
      attributes: this.startType.attributes
    };
    this.startRules = new RowRules(this.startType, this.#scope);
    this.#explore();
  }

  prepare(
    cell: Cell,
    input: Shape | undefined,
    shapeOf: (cell: string) => Shape | undefined = () => undefined
  ): PreparedCell {
    const key = JSON.stringify([cell.id, input, kindOf(cell).alsoReads?.(cell).map(shapeOf)]);
    const known = this.#prepared.get(key);
    if (known) return known.prepared;
    const kind = kindOf(cell);
    if (kind.takes === 'content' && input !== 'content') fail('notebook.needsContent');
    if (kind.takes === 'rows' && typeof input !== 'object') fail('notebook.needsRows');
    const reader = kind.gives === 'content' ? this.graph.readerOf(cell) : undefined;
    const fields = typeof input === 'object' ? input : [];
    const prepared = kind.prepare(cell, {
      ...this.#scope,
      fields,
      columnsOf(id) {
        const shape = shapeOf(id);
        return typeof shape === 'object' ? shape : fail('notebook.needsRows');
      },
      reader: reader?.kind === 'extract' ? reader : undefined
    });
    this.#prepared.set(key, { cell, prepared });
    return prepared;
  }

  /** What `attr` can read in this cell. */
  attributesAt(_cell: string): readonly Column[] {
    return this.#scope.attributes;
  }

  /** The working copy that a run with these parameters starts with. */
  working(parameters: Values): Values {
    return parameters;
  }

  /** The tables or parameters that the cells use, or those of one kind. */
  used(what: keyof Usage, kind?: Cell['kind']): Set<string> {
    const cells = [...this.#prepared.values()].filter(({ cell }) => !kind || cell.kind === kind);
    return new Set(cells.flatMap(({ prepared }) => prepared.uses.flatMap((usage) => [...(usage[what] ?? [])])));
  }

  /** Prepares every cell that can be reached, along every way, so that a mistake shows before any request is sent. */
  #explore(): void {
    const seen = new Set<string>();
    const queue = [{ id: this.graph.first, shapes: new Map<string, Shape>() }];
    for (const { id, shapes } of queue) {
      const state = JSON.stringify([id, ...[...this.graph.needed(id)].map((source) => shapes.get(source))]);
      if (id === END || seen.has(state)) continue;
      seen.add(state);
      const cell = this.graph.cell(id);
      if (cell.onError) queue.push({ id: cell.onError, shapes });
      try {
        const source = this.graph.source(cell);
        const { columns } = this.prepare(cell, source === undefined ? undefined : shapes.get(source), (id) =>
          shapes.get(id)
        );
        const shape = columns ?? 'content';
        const after = kindOf(cell).gives ? new Map(shapes).set(id, shape).set(LAST, shape) : shapes;
        for (const next of this.graph.successors(cell)) queue.push({ id: next, shapes: after });
      } catch (error) {
        if (!(error instanceof LoadbookError)) throw error;
        if (!this.problems.has(id)) this.problems.set(id, error.reason);
      }
    }
  }
}

export function shapeOf(output: Output | undefined): Shape | undefined {
  return output && ('rows' in output ? output.columns : 'content');
}
