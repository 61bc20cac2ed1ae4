import { compileExpecting, type Formula } from '$lib/formula/formula';
import { isColor } from '$lib/formula/functions/logic';
import { TEXT } from '$lib/formula/term';
import { inField, LoadbookError } from '$lib/core/error';
import { fieldsIn } from '$lib/core/types/form-items';
import type { FormLayout } from '$lib/core/types/form-layout';
import type { Row } from '$lib/core/values/value';
import type { RowRules } from './row-rules';

/** The highlight formulas of one form, compiled. */
export class Highlights {
  /** The tables to open before use. */
  readonly tables: string[];
  readonly #formulas: [attribute: string, formula: Formula][] = [];

  constructor(
    readonly rules: RowRules,
    layout: FormLayout
  ) {
    const { id, attributes } = rules.type;
    const scope = { ...rules.scope, fields: attributes, attributes };
    for (const { attribute, highlight } of fieldsIn(layout.items)) {
      if (highlight === undefined) continue;
      const formula = inField(`${id}.${layout.id}.${attribute}`, () => compileExpecting(highlight, scope, TEXT));
      this.#formulas.push([attribute, formula]);
    }
    this.tables = this.#formulas.flatMap(([, { tables }]) => [...tables]);
  }

  /** The colour of each attribute that has one. A formula that fails on a half-filled row gives none. */
  colors(row: Row): Record<string, string> {
    const values = this.rules.valuesOf(row);
    const colors = this.#formulas.flatMap(([attribute, formula]) => {
      try {
        const color = String(formula.evaluate(row, values));
        return isColor(color) ? [[attribute, color]] : [];
      } catch (error) {
        if (error instanceof LoadbookError) return [];
        throw error;
      }
    });
    return Object.fromEntries(colors);
  }
}
