import { fail } from '$lib/model/error';
import type { Scope, Term, Usage } from '../term';
import { dataFunctions } from './data';
import { dateFunctions } from './date';
import type { FormulaFunction } from './function';
import { logicFunctions } from './logic';
import { numberFunctions } from './number';
import { textFunctions } from './text';

export const FUNCTIONS: ReadonlyMap<string, FormulaFunction> = new Map(
  Object.entries({ ...dataFunctions, ...logicFunctions, ...numberFunctions, ...textFunctions, ...dateFunctions })
);

export function call(name: string, args: Term[], scope: Scope, usage: Usage): Term {
  const found = FUNCTIONS.get(name) ?? fail('formula.noFunction', { name });
  if (!found.takes(args.length)) fail('formula.arguments', { usage: `${name}(${found.parameters})` });
  return found.compile(args, scope, usage);
}
