import { compileCondition, compileMapping, type Formula } from '$lib/formula/formula';
import type { Scope, Usage } from '$lib/formula/term';
import { message, type Message } from '$lib/messages/message';
import { fail, inField, LoadbookError } from '$lib/core/error';
import { attributeOf } from '$lib/core/types/object-type';
import { referringTables, rowsInUse } from '$lib/core/types/references';
import type { RowId } from '$lib/core/types/table';
import { isUnknown, whyUnknown, type Marked, type MarkedRow, type MarkedValues } from '$lib/core/values/unknown';
import { sameType, type Typed, type Values } from '$lib/core/values/value';
import { refuseClearing } from './absent-fields';
import { forEachIndex } from '$lib/core/event-loop';
import type { CellContext } from '../cell';
import { RowRules } from '$lib/validation/row-rules';
import { evaluator } from '../transform/steps/step';
import { unsourced } from './unsourced';
import { UpsertComparison, sameKey, type Reject, type SaveMode, type Upsert } from './upsert';

export interface SaveOptions {
  table: string;
  mode: SaveMode;
  key?: string[];
  map: Record<string, string>;
  /** For a replace: which stored rows it stands for. */
  where?: string;
  allowEmpty?: boolean;
  skipUnknown?: boolean;
  rejects?: object;
}

export type SaveContext = Pick<
  CellContext,
  'rows' | 'gapsOf' | 'parameters' | 'unknownParameters' | 'warn' | 'yieldToEventLoop' | 'inRun'
>;

type Mapper = (parameters: MarkedValues) => (row: MarkedRow) => Marked;

/** A save's mapping and mode, compiled. A run and the editor's preview both go through it. */
export class Saver {
  readonly upsert: Upsert;
  readonly uses: Partial<Usage>[];
  readonly #formulas: Formula[];
  readonly #mappers: Mapper[];
  readonly #where?: Formula;

  constructor(
    readonly options: SaveOptions,
    readonly scope: Scope
  ) {
    const { table, mode, map, where } = options;
    const { types } = scope.tables;
    const type = types.table(table);
    if (type.keys.length === 0) fail('save.noKey', { table });
    const key = options.key ?? type.keys[0];
    if (!type.keys.some((each) => sameKey(each, key)))
      fail('save.notKey', { key: bracketed(key), table, known: type.keys.map(bracketed).join(', ') });
    const attributes = Object.keys(map).filter((name) => mode !== 'delete' || key.includes(name));
    const formulas = attributes.map((name) =>
      inField(name, () => compileMapping(map[name], scope, attributeOf(type, name)))
    );
    for (const name of key) if (!attributes.includes(name)) fail('save.keyNotMapped', { name });
    if (where !== undefined) {
      if (mode !== 'replace') fail('save.whereWithoutReplace');
      this.#where = inField('where', () => compileCondition(where, { ...scope, fields: type.attributes }));
    }
    const rules = new RowRules(type, scope);
    this.upsert = {
      rules,
      mode,
      key,
      attributes,
      skipUnknown: options.skipUnknown,
      setsAside: Boolean(options.rejects)
    };
    this.#formulas = formulas;
    this.#mappers = formulas.map((formula, at) =>
      mapper(formula, map[attributes[at]], attributeOf(type, attributes[at]), scope)
    );
    this.uses = [...formulas, this.#where ?? {}, { tables: new Set([table, ...rules.tables]) }];
  }

  /** Maps the rows now. What it gives compares them with the table, and so is called under the write lock. */
  async load(context: SaveContext, reject: Reject): Promise<() => UpsertComparison> {
    const { table, mode } = this.options;
    const { tables } = this.scope;
    const { attributes } = this.upsert;
    // A run that meets a new row fails on it, and one that meets none is right.
    if (!context.inRun)
      for (const { label } of unsourced(this.upsert.rules.type, mode, attributes))
        context.warn(message('saving.noSource', { name: label }));
    const incoming: (MarkedRow | undefined)[] = [];
    const evaluators = this.#mappers.map((bind) => bind({ ...context.parameters, ...context.unknownParameters }));
    await forEachIndex(context.rows.length, context, (index) => {
      const row = context.rows.markedRow(index);
      const values = new Array<Marked>(evaluators.length);
      let field = 0;
      try {
        for (; field < evaluators.length; field++) values[field] = evaluators[field](row);
        incoming[index] = values;
      } catch (error) {
        if (!(error instanceof LoadbookError)) throw error;
        incoming[index] = undefined;
        const cause = message('at.field', { field: attributes[field], cause: error.reason });
        reject(index, message('at.row', { row: index + 1, cause }));
      }
    });
    if (mode === 'replace' || mode === 'delete') await tables.open(referringTables(tables.types, table));
    return () => {
      if (mode === 'delete') return this.#delete(incoming, context, reject);
      const comparison =
        mode === 'replace'
          ? this.#replace(incoming, context, reject)
          : new UpsertComparison(this.upsert, incoming, reject);
      refuseClearing(comparison, this.#formulas, context);
      if (context.rows.hasUnknowns || context.unknownParameters) this.#warnOfUnknown(comparison, context);
      return comparison;
    };
  }

  /** An ignored error has had its warning. */
  #warnOfUnknown({ incoming, verdicts }: UpsertComparison, { warn }: SaveContext): void {
    const saved = incoming.filter((_, index) => ['new', 'changed', 'unchanged'].includes(verdicts[index].outcome));
    this.upsert.attributes.forEach((field, at) => {
      const unknown = saved.flatMap((row) => (isUnknown(row![at]) && row![at].kind !== 'ignored' ? row![at] : []));
      if (unknown.length > 0)
        warn(message('unknown.saved', { field, count: unknown.length, cause: whyUnknown(unknown) }));
    });
  }

  /** Deletes nothing where a row may be in the input only because another was missing. */
  #delete(incoming: (MarkedRow | undefined)[], context: SaveContext, reject: Reject): UpsertComparison {
    const keepStored = context.gapsOf()?.unsure;
    const comparison = new UpsertComparison({ ...this.upsert, keepStored }, incoming, reject);
    if (keepStored && comparison.verdicts.some(({ id }) => id !== undefined))
      context.warn(message('unknown.nothingDeleted', { table: this.options.table }));
    return comparison;
  }

  /** Deletes nothing where rows are known to be missing from the input. */
  #replace(incoming: (MarkedRow | undefined)[], context: SaveContext, reject: Reject): UpsertComparison {
    const { table, allowEmpty } = this.options;
    const partial = context.gapsOf()?.setAside;
    const replaced = this.#replaced(context.parameters);
    const comparison = new UpsertComparison(this.upsert, incoming, reject, partial ? [] : replaced);
    const { swept, verdicts } = comparison;
    const settled = new Set([...swept, ...verdicts.map(({ id }) => id)]);
    if (replaced.some((id) => !settled.has(id))) context.warn(message('save.nothingDeleted', { table }));
    if (incoming.length === 0 && swept.length > 0 && !allowEmpty)
      fail('save.emptyReplace', { table, count: swept.length });
    const [used]: Iterable<Message> = rowsInUse(this.scope.tables, comparison.changes).values();
    if (used) throw new LoadbookError(used);
    return comparison;
  }

  #replaced(parameters: Values): RowId[] {
    const reader = this.scope.tables.table(this.options.table);
    const where = this.#where;
    return inField('where', () =>
      reader.ids().filter((id) => !where || where.evaluate(reader.row(id)!, parameters) === true)
    );
  }
}

/** Gives one attribute's values for one save. Most are a field as it stands, or the same for every row. */
function mapper(formula: Formula, source: string, to: Typed, { fields }: Scope): Mapper {
  const at = fields.findIndex((field) => field.name === source && sameType(field, to));
  if (at >= 0) return () => (row) => row[at];
  const evaluate = evaluator(formula, fields);
  return (parameters) => {
    if (formula.fields.size > 0) return (row) => evaluate(row, parameters);
    let value: Marked;
    return (row) => (value ??= evaluate(row, parameters));
  };
}

const bracketed = (key: readonly string[]): string => `[${key.join(', ')}]`;
