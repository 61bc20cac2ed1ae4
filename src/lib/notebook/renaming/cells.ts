import { PLACEHOLDER } from '$lib/io/formats/template';
import { message } from '$lib/messages/message';
import { entries, entriesOf, labels, parts, same, texts, textsOf, type Rewrite } from '$lib/core/documents/rewrite';
import { withFieldsRenamed } from '$lib/core/views/view-renames';
import { SECRET_PLACEHOLDER } from '$lib/cells/calls/prepare';
import type { Cell } from '$lib/cells';
import { namesRead } from '$lib/cells/script/names';
import { renamedFormula } from './formula';
import { isRenamed, keepOldNames, named, renamer, unchanged, type Name, type RenameScope } from './scope';
import { formulasIn, made, mappingsIn, namesOf, picked, type FlowScope, type Passage, type Written } from './steps';

const PLACEHOLDERS = new RegExp(PLACEHOLDER, 'gu');

/** A transform's are those of its steps. Without an `output`, a cell gives no fields of its own. */
export const CELL_PASSAGES: Record<Exclude<Cell['kind'], 'transform'>, (cell: Written, scope: FlowScope) => Passage> = {
  note: () => ({ keys: {} }),
  file: () => ({ keys: {} }),
  request(cell, scope) {
    const { by, param = by } = (cell.paging ?? {}) as Written;
    return { keys: callKeys(cell, scope, by === 'link' ? [] : [param]) };
  },
  read({ table, fields: list }, scope) {
    const fields = scope.definitions.attributesOf(table);
    return {
      keys: { where: formulasIn({ ...scope, fields }), fields: namesOf(fields) },
      output: textsOf(list).length > 0 ? picked([...fields, unchanged('id', String(table))], list) : fields
    };
  },
  extract: (cell, { fields }) => ({
    keys: { from: namesOf(fields), keep: namesOf(fields) },
    output: [...picked(fields, cell.keep), ...entriesOf(cell.fields).flatMap(([name]) => made(name))]
  }),
  script({ code, use, columns, replace }, scope) {
    const { fields, attributes, definitions, strict } = scope;
    const declared = entriesOf(columns).map(([name]) => name);
    const words = namesRead(typeof code === 'string' ? code : (definitions.script(use) ?? ''));
    keepOldNames(strict ? fields : picked(fields, [...words, ...declared]), scope);
    for (const name of words.includes('params') ? picked(attributes, words).filter(isRenamed) : []) {
      const cause = message('renaming.script', { was: name.was, name: name.now });
      if (name.outlet) scope.restore(name.outlet);
      else scope.report({ cause, misreads: attributes.some(({ now }) => now === name.was) });
    }
    const passed = replace === true ? [] : fields.filter(({ was }) => !declared.includes(was));
    return { keys: {}, output: [...passed, ...declared.flatMap((name) => made(name))] };
  },
  save({ table }, scope) {
    const fields = scope.definitions.attributesOf(table);
    const attribute = namesOf(fields);
    return {
      keys: { key: attribute, map: entries(attribute, mappingsIn(scope)), where: formulasIn({ ...scope, fields }) }
    };
  },
  http(cell, scope) {
    // The service knows the fields by their names.
    keepOldNames(cell.fields === undefined && scope.strict ? scope.fields : picked(scope.fields, cell.fields), scope);
    return { keys: callKeys(cell, Number(cell.batch) === 1 ? scope : { ...scope, fields: [] }, ['rows', 'row']) };
  },
  notify(cell, scope) {
    const inner = (text: string): string =>
      named(scope.attributes, text.trim())
        ? text.replace(text.trim(), renamer(scope.attributes))
        : renamedFormula(text, scope);
    const wording = texts((text) => text.replace(/\{\{([^]*?)\}\}/g, (_, inside: string) => `{{${inner(inside)}}}`));
    return { keys: { ...callKeys(cell, scope, ['title', 'text']), title: wording, text: wording } };
  },
  table: widget,
  chart: widget,
  branch: (_, scope) => ({ keys: { cases: parts({ when: formulasIn(scope) }) } }),
  set(_, scope) {
    const formula = formulasIn(scope);
    const change = (written: Written | null): unknown => {
      const fields = scope.definitions.attributesOf(written?.table);
      const refresh = { field: namesOf(fields), where: formulasIn({ ...scope, fields }) };
      return parts({ variable: namesOf(scope.attributes), value: formula, by: formula, ...refresh })(written);
    };
    return { keys: { formula, changes: (list) => (Array.isArray(list) ? (list.map(change) as typeof list) : list) } };
  },
  each: ({ days, as = 'day' }, scope) => ({
    keys: { days: entries(same, formulasIn({ ...scope, fields: [] })) },
    output: days === undefined ? scope.fields : made(as)
  }),
  call: ({ notebook }, scope) => ({
    keys: { params: entries(namesOf(scope.definitions.parametersOf(notebook)), formulasIn(scope)) }
  }),
  wait: (_, scope) => ({ keys: { until: formulasIn(scope) } }),
  fail: (_, scope) => ({ keys: { message: labels((text) => renamedTemplate(text, scope, [])) } })
};

function widget(cell: Written, { fields, definitions }: RenameScope): Passage {
  const renamed = withFieldsRenamed(cell, renamer(cell.table ? definitions.attributesOf(cell.table) : fields));
  return { keys: Object.fromEntries(Object.keys(cell).map((key) => [key, (() => renamed[key]) as Rewrite])) };
}

/** `given` are the placeholders that the cell fills by itself. */
function callKeys({ params, auth }: Written, scope: RenameScope, given: unknown[]): Passage['keys'] {
  const secret = (auth as Written | undefined)?.kind === 'path' ? [SECRET_PLACEHOLDER] : [];
  const own = [...given, ...secret, ...entriesOf(params).map(([name]) => name)];
  const template = texts((text) => renamedTemplate(text, scope, own));
  const parameter = parts({ value: formulasIn(scope) });
  return { url: template, body: template, headers: entries(same, template), params: entries(same, parameter) };
}

/** A placeholder names one of the cell's `own`, else a field, else a parameter. It must go on naming the same. */
function renamedTemplate(text: string, scope: RenameScope, own: unknown[]): string {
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
