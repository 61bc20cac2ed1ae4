import type { Code, Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { namesIn } from '$lib/core/documents/formula-text';
import type { Column } from '$lib/core/values/value';
import { compileFormula } from './formula';
import { libraryFormulas } from './functions/library';
import type { Scope } from './term';

const OF_TYPES: readonly Code[] = [
  'value.cannotConvert',
  'formula.operands',
  'formula.dateArithmetic',
  'formula.mixedTypes',
  'formula.notReference',
  'formula.period'
];

/**
 * Checks a library formula that has no base type. Its names are those of whoever calls it, so any name is taken on
 * trust, and a mistake of types is left for the place of the call to find.
 */
export function checkOpenFormula(source: string, scope: Omit<Scope, 'fields' | 'attributes'>): void {
  const names = new Set([source, ...libraryFormulas(scope).map(({ formula }) => formula)].flatMap(namesIn));
  const columns = [...names].map((name): Column => ({ name, type: 'null' }));
  try {
    compileFormula(source, { ...scope, fields: columns, attributes: columns });
  } catch (error) {
    if (!(error instanceof LoadbookError && OF_TYPES.includes(rootOf(error.reason).code))) throw error;
  }
}

function rootOf(reason: Message): Message {
  return reason.values?.cause ? rootOf(reason.values.cause as Message) : reason;
}
