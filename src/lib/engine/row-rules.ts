import { compileCondition, compileFormula, type Formula } from '$lib/formula/formula';
import type { Scope } from '$lib/formula/term';
import { message, type Label, type Message } from '$lib/messages/message';
import { today } from '$lib/model/calendar';
import { inField, reasonOf } from '$lib/model/error';
import type { Attribute, ObjectType } from '$lib/model/object-type';
import type { Row, Value, Values } from '$lib/model/value';

/** Something wrong with a row. It is shown beside the first of its fields, and marks them all. */
export interface Violation {
  fields: string[];
  message: Message | Label;
}

/** A type's defaults and checks, compiled. Start forms, rows entered by hand and saves all go through it. */
export class RowRules {
  /** The tables to open before use. */
  readonly tables: Set<string>;
  readonly #defaults: (Formula | undefined)[];
  readonly #checks: { formula: Formula; message: Label }[];

  constructor(
    readonly type: ObjectType,
    readonly scope: Omit<Scope, 'fields' | 'attributes'>
  ) {
    const { attributes } = type;
    const nothingKnown = { ...scope, fields: [], attributes: [] };
    this.#defaults = attributes.map((attribute) =>
      inField(`${type.id}.${attribute.name}`, () =>
        attribute.default === undefined ? undefined : compileFormula(attribute.default, nothingKnown, attribute)
      )
    );
    this.#checks = type.checks.map((check) => ({
      message: check.message,
      formula: inField(`${type.id}.checks`, () =>
        compileCondition(check.formula, { ...scope, fields: attributes, attributes })
      )
    }));
    const formulas = [...this.#defaults, ...this.#checks.map(({ formula }) => formula)];
    this.tables = new Set([
      ...attributes.flatMap(({ to }) => to ?? []),
      ...formulas.flatMap((formula) => [...(formula?.tables ?? [])])
    ]);
  }

  defaultOf(index: number): Value {
    return this.#defaults[index]?.evaluate([], {}) ?? null;
  }

  valuesOf(row: Row): Values {
    const values: Values = {};
    this.type.attributes.forEach(({ name }, index) => (values[name] = row[index]));
    return values;
  }

  /** A check must give true. The checks run only once every attribute is right by itself. */
  violations(row: Row): Violation[] {
    const found: Violation[] = [];
    this.type.attributes.forEach((attribute, index) => {
      const problem = this.#attributeProblem(attribute, row[index]);
      if (problem) found.push({ fields: [attribute.name], message: problem });
    });
    if (found.length > 0 || this.#checks.length === 0) return found;
    const values = this.valuesOf(row);
    for (const { formula, message } of this.#checks) {
      const violated = (cause: Message | Label): number =>
        found.push({ fields: [...new Set([...formula.reads, ...formula.fields])], message: cause });
      try {
        if (formula.evaluate(row, values) !== true) violated(message);
      } catch (error) {
        violated(reasonOf(error));
      }
    }
    return found;
  }

  #attributeProblem({ type, required, future }: Attribute, value: Value): Message | undefined {
    if (value === null || value === '') return required ? message('value.required') : undefined;
    if (future || (type !== 'date' && type !== 'datetime')) return undefined;
    const { timeZone } = this.scope;
    const [text, now] = [String(value), this.scope.now()];
    const day = today(now, timeZone);
    if (type === 'date' ? text <= day : Date.parse(text) <= now) return undefined;
    return message('value.future', { value: text, today: day, timeZone });
  }
}
