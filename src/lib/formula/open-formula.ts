import type { Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { namesIn } from '$lib/core/documents/formula-text';
import type { Column } from '$lib/core/values/value';
import { compileFormula } from './formula';
import { libraryFormulas } from './functions/library';
import type { Scope } from './term';
import { hasProperty } from '$lib/core/error-codes';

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
    if (!(error instanceof LoadbookError && hasProperty(rootOf(error.reason), 'typeMismatch'))) throw error;
  }
}

function rootOf(reason: Message): Message {
  return reason.values?.cause ? rootOf(reason.values.cause as Message) : reason;
}
