import { compileMapping, type Formula } from '$lib/formula/formula';
import type { Scope } from '$lib/formula/term';
import { message } from '$lib/messages/message';
import { inField, LoadbookError } from '$lib/core/error';
import { forEachIndex, type Yielding } from '$lib/core/event-loop';
import { attributeOf, type Attribute, type ObjectType } from '$lib/core/types/object-type';
import type { Marked, MarkedRow, MarkedValues } from '$lib/core/values/unknown';
import { sameType } from '$lib/core/values/value';
import { Batch } from '$lib/table/batch';
import { rowReader } from '$lib/table/row-reader';
import type { Vector } from '$lib/table/vector';
import { constantVector, VectorBuilder } from '$lib/table/vector-builder';
import { evaluator } from '../transform/steps/step';
import type { Incoming, Reject } from './upsert';

interface Computed {
  /** Its position among the mapped attributes. */
  at: number;
  attribute: Attribute;
  /** With none, it is the same for every row. */
  fields: ReadonlySet<string>;
  evaluate(row: MarkedRow, parameters: MarkedValues): Marked;
}

/** Turns a save's input into the values of some attributes. A field that is taken as it stands is not copied. */
export class Mapping {
  /** One for each attribute. */
  readonly formulas: Formula[];
  readonly #attributes: Attribute[];
  /** For each attribute, the position of the field that it takes, or -1. */
  readonly #taken: number[];
  readonly #computed: Computed[];

  constructor(type: ObjectType, names: readonly string[], map: Record<string, string>, scope: Scope) {
    const { fields } = scope;
    this.#attributes = names.map((name) => inField(name, () => attributeOf(type, name)));
    this.formulas = this.#attributes.map((each) =>
      inField(each.name, () => compileMapping(map[each.name], scope, each))
    );
    this.#taken = this.#attributes.map((attribute) =>
      fields.findIndex((field) => field.name === map[attribute.name] && sameType(field, attribute))
    );
    const computed = [...names.keys()].filter((at) => this.#taken[at] < 0);
    this.#computed = computed.map((at) => ({
      at,
      attribute: this.#attributes[at],
      fields: this.formulas[at].fields,
      evaluate: evaluator(this.formulas[at], fields)
    }));
  }

  async apply(
    input: Batch,
    parameters: MarkedValues,
    reject: Reject,
    context: Yielding
  ): Promise<Pick<Incoming, 'rows' | 'failed'>> {
    const vectors = this.#taken.map((at): Vector | undefined => input.vectors[at]);
    for (const each of this.#computed)
      if (each.fields.size === 0 && input.length > 0) vectors[each.at] = constantOf(each, parameters, input.length);
    const computed = this.#computed.filter(({ at }) => !vectors[at]);
    const builders = computed.map(({ attribute }) => new VectorBuilder(attribute, input.length));
    const failed = new Set<number>();
    const rowAt = rowReader(input, computed);
    const values: Marked[] = [];
    await forEachIndex(computed.length > 0 ? input.length : 0, context, (index) => {
      const row = rowAt(index);
      let done = 0;
      try {
        for (; done < computed.length; done++) values[done] = computed[done].evaluate(row, parameters);
      } catch (error) {
        if (!(error instanceof LoadbookError)) throw error;
        failed.add(index);
        const cause = message('at.field', { field: computed[done].attribute.name, cause: error.reason });
        reject(index, message('at.row', { row: index + 1, cause }));
      }
      for (let at = 0; at < builders.length; at++) builders[at].append(done < computed.length ? null : values[at]);
    });
    computed.forEach(({ at }, position) => (vectors[at] = builders[position].finish()));
    return { rows: new Batch(this.#attributes, vectors as Vector[], input.length), failed };
  }
}

/** Undefined if the formula fails. It then fails for each row in turn, as any other does. */
function constantOf({ attribute, evaluate }: Computed, parameters: MarkedValues, length: number): Vector | undefined {
  try {
    return constantVector(attribute, evaluate([], parameters), length);
  } catch (error) {
    if (error instanceof LoadbookError) return undefined;
    throw error;
  }
}
