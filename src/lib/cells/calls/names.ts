import { PLACEHOLDER } from '$lib/io/formats/template';
import { entries, entriesOf, parts, same, texts } from '$lib/core/documents/rewrite';
import { formulasIn, keepOldNames, named, type Name, type Passage, type RenameScope, type Written } from '../names';
import { SECRET_PLACEHOLDER } from './keys';

const PLACEHOLDERS = new RegExp(PLACEHOLDER, 'gu');

/** The keys of a call that hold names. `given` are the placeholders that the cell fills by itself. */
export function callNames({ params, auth }: Written, scope: RenameScope, given: unknown[]): Passage['keys'] {
  const secret = (auth as Written | undefined)?.kind === 'path' ? [SECRET_PLACEHOLDER] : [];
  const own = [...given, ...secret, ...entriesOf(params).map(([name]) => name)];
  const template = texts((text) => renamedTemplate(text, scope, own));
  const parameter = parts({ value: formulasIn(scope) });
  return { url: template, body: template, headers: entries(same, template), params: entries(same, parameter) };
}

/** A placeholder names one of the cell's `own`, else a field, else a parameter. It must go on naming the same. */
export function renamedTemplate(text: string, scope: RenameScope, own: unknown[]): string {
  const names: Name[] = [...scope.fields, ...scope.attributes];
  return text.replace(PLACEHOLDERS, (whole, was: string) => {
    const name = own.includes(was) ? undefined : named(names, was);
    if (!name) return whole;
    const found = names.find(({ now }) => now === name.now);
    const fits = !own.includes(name.now) && PLACEHOLDER.exec(`{{${name.now}}}`)?.[1] === name.now;
    if (found !== name || !fits) keepOldNames([name, found], scope);
    return whole.replace(was, () => name.now);
  });
}
