import { compileFormula } from '$lib/formula/formula';
import type { Formula, Scope } from '$lib/formula/term';
import type { Label, Message } from '$lib/messages/message';
import { fail, inField, LoadbookError } from '$lib/core/error';
import type { Column, ScalarType, Value } from '$lib/core/values/value';
import { FAILURE_ATTRIBUTES } from './failure';
import type { Notebook } from './notebook';

export interface Variable extends Column {
  type: ScalarType;
  label: Label;
  /** It reads the parameters, and the variables declared before. */
  default?: Formula;
  /** Where its value is kept between runs, if it is. */
  key?: string;
  /** Whether that value is stored with every commit, and not only by a run that ends whole. */
  counter?: boolean;
}

/** A library variable has one value for all the notebooks that use it. */
export function variableKey(name: string, notebook?: string): string {
  return notebook === undefined ? name : `${notebook}/${name}`;
}

/** The variables of a notebook whose parameters are the scope's attributes, and the mistakes in them, by name. */
export function declareVariables(
  notebook: Pick<Notebook, 'id' | 'variables'>,
  scope: Scope
): { variables: Variable[]; problems: Map<string, Message> } {
  const variables: Variable[] = [];
  const problems = new Map<string, Message>();
  const library = [...(scope.library?.variables ?? []), ...scope.tables.library.variables];
  for (const entry of notebook.variables) {
    const name = 'use' in entry ? entry.use : entry.id;
    try {
      const attributes = [...scope.attributes, ...variables];
      if ([...attributes, ...FAILURE_ATTRIBUTES].some((other) => other.name === name)) fail('variable.taken', { name });
      const definition =
        'use' in entry ? (library.find(({ id }) => id === name) ?? fail('variable.notInLibrary', { name })) : entry;
      const place = 'use' in entry ? variableKey(name) : variableKey(entry.keptAs ?? name, notebook.id);
      const key = definition.keep ? place : undefined;
      const sharer = variables.find((other) => other.key === place);
      if (key && sharer) fail('renaming.keptTwice', { name, other: sharer.name });
      const variable: Variable = {
        name,
        type: definition.type,
        label: definition.name ?? name,
        key,
        counter: definition.counter
      };
      variables.push(variable);
      const source = definition.default;
      if (source)
        variable.default = inField('default', () => compileFormula(source, { ...scope, attributes }, variable));
    } catch (error) {
      if (!(error instanceof LoadbookError)) throw error;
      problems.set(name, error.reason);
    }
  }
  return { variables, problems };
}

/** A value kept under another type, before the variable was changed, is not used. */
export function keptValue({ key, type, counter }: Variable, kept: KeptValues): Value | undefined {
  if (key === undefined || kept[key]?.type !== type) return undefined;
  const { value, reached = value } = kept[key];
  return counter ? reached : value;
}

/** The values of variables that are kept between runs, by `Variable.key`. */
export type KeptValues = Record<
  string,
  {
    type: ScalarType;
    value?: Value;
    /** What a run that did not end whole had got to. */
    reached?: Value;
  }
>;
