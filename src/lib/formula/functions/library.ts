import { message, type Message } from '$lib/messages/message';
import { fail, within } from '$lib/core/error';
import type { Library } from '$lib/core/types/library';
import { isUnknown } from '$lib/core/values/unknown';
import { term, type Scope } from '../term';
import { seen } from '../unknowns';
import { quoted } from './data';
import type { FormulaFunction } from './function';

/** Formulas that each call the next twice would otherwise take for ever. */
const LIMITS = { calls: 1000, depth: 10 };

/** The formulas that `formula("ID")` can name. Those that a notebook carries hide the workspace's. */
export function libraryFormulas({ library, tables }: Pick<Scope, 'library' | 'tables'>): Library['formulas'] {
  const carried = library?.formulas ?? [];
  return [...carried, ...tables.library.formulas.filter(({ id }) => !carried.some((each) => each.id === id))];
}

/** A library formula is compiled where it is called: it sees the caller's row and attributes, but not its variables. */
export const libraryCall: FormulaFunction = {
  parameters: '"ID"',
  takes: (count) => count === 1,
  compile([name], scope, usage, compileFormula) {
    const id = quoted(name);
    const formulas = libraryFormulas(scope);
    const found =
      formulas.find((each) => each.id === id) ??
      fail('formula.notInLibrary', { id, known: formulas.map((each) => each.id).join(', ') || '—' });
    const { path, made } = scope.calls!;
    if (path.includes(id)) fail('formula.cycle', { path: [...path, id].join(' → ') });
    if (++made.count > LIMITS.calls || path.length >= LIMITS.depth) fail('formula.tooManyCalls', LIMITS);

    const inside = (cause: Message): Message => message('formula.inLibrary', { id, cause });
    const formula = within(inside, () =>
      compileFormula(found.formula, { ...scope, writable: false, calls: { path: [...path, id], made } })
    );
    for (const kind of ['tables', 'fields', 'reads'] as const) for (const each of formula[kind]) usage[kind].add(each);
    return term(formula, (frame) =>
      within(inside, () => {
        const value = formula.evaluateMarked(frame.row, frame.attributes);
        if (!isUnknown(value)) return value;
        seen(frame, value);
        return formula.evaluate(frame.row, frame.attributes);
      })
    );
  }
};
