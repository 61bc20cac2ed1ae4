import { visit, type Document } from 'yaml';
import { draftOf, readUnfinished } from '$lib/notebook/draft';
import { Renaming } from '$lib/notebook/renaming/definitions';
import { followRenames } from '$lib/notebook/renaming/notebook';
import { yamlDocument, type Path } from '$lib/core/documents/document';
import { freeName } from '$lib/core/free-name';
import { assign, yamlText } from '$lib/core/documents/yaml-edit';
import { calledNotebooks, differingItems, NOTEBOOKS, type BroughtItem } from '$lib/store/repositories/notebooks';
import type { Workspace } from '$lib/store/workspace';
import { kindOf } from '$lib/cells';

/**
 * A notebook file with a free id for each library item, start type and called notebook that the workspace defines
 * otherwise, so that storing it changes nothing there and it still does what the file says. A table keeps its id, since
 * its rows are what notebooks share.
 */
export async function withOwnIds(workspace: Workspace, file: string): Promise<string> {
  // Whatever uses a renamed item then differs too, and is renamed in its turn.
  for (let source = file; ;) {
    const notebook = readUnfinished(source);
    const brought = [notebook, ...calledNotebooks(notebook).map((each) => each.notebook)];
    const types = brought.flatMap((each) => each.types);
    const catalog = workspace.types.with(types);
    const item = (await differingItems(workspace, notebook)).find(
      ({ list, id }) => list !== 'types' || (types.some((type) => type.id === id) && catalog.get(id).starts)
    );
    if (!item) return source;

    const { list, id } = item;
    const taken =
      list === 'notebooks'
        ? [...(await NOTEBOOKS.ids(workspace)), ...brought.map((each) => each.id)]
        : list === 'types'
          ? catalog.all.map((type) => type.id)
          : [workspace, ...brought].flatMap(({ library }) => library[list].map((each) => each.id));
    // A variable shares its names with the parameters and the notebooks' own variables.
    const written = list === 'variables' ? (source.match(/[\p{L}\d_]+/gu) ?? []) : [];
    const to = freeName(id, [...taken, ...written]);
    const texts = Object.entries(notebook.library.notebooks).map(([called, text]) => [
      list === 'notebooks' && called === id ? to : called,
      renamed(text, item, to, catalog)
    ]);
    source = edited(renamed(source, item, to, catalog), (yaml) => {
      if (texts.length > 0) assign(yaml, ['library', 'notebooks'], Object.fromEntries(texts));
    });
  }
}

/** One notebook's text with an item under another id. The caller replaces the texts that it carries. */
function renamed(source: string, { list, id }: BroughtItem, to: string, types: Workspace['types']): string {
  const { library } = readUnfinished(source);
  if (list === 'variables') {
    if (!library.variables.some((each) => each.id === id)) return source;
    source = followRenames(source, new Renaming({ types, library }), { from: id, to }).source;
  }
  const draft = draftOf(source);
  const each = (path: Path, items: readonly unknown[] = [], key: string): Path[] =>
    items.map((_, index) => [...path, index, key]);
  const inCells = (fact: 'scriptKey' | 'notebookKey'): Path[] =>
    draft.cells.flatMap((cell, index) => {
      const key = kindOf(cell)[fact];
      return key ? [['cells', index, key]] : [];
    });
  const inLibrary = (name: 'formulas' | 'variables' | 'scripts', key = 'id'): Path[] =>
    each(['library', name], library[name], key);
  const places: Record<BroughtItem['list'], Path[]> = {
    formulas: inLibrary('formulas'),
    scripts: [...inLibrary('scripts'), ...inCells('scriptKey')],
    variables: [...inLibrary('variables'), ...each(['variables'], draft.variables, 'use')],
    notebooks: [['id'], ...inCells('notebookKey')],
    types: [
      ['start'],
      ...['id', 'parent'].flatMap((key) => each(['types'], draft.types, key)),
      ...inLibrary('formulas', 'base')
    ]
  };
  // An id has no character that is special in a pattern.
  const mention = {
    formulas: new RegExp(`(?<=\\bformula\\s*\\(\\s*["'])${id}(?=["'])`, 'gu'),
    variables: new RegExp(
      `(?<=\\b(attr\\s*\\(|params\\[)\\s*["'])${id}(?=["'])|(?<=\\bparams\\??\\.)${id}(?![\\p{L}\\d_])`,
      'gu'
    )
  }[list as string];

  return edited(source, (yaml) => {
    for (const path of places[list]) if (yaml.getIn(path) === id) assign(yaml, path, to);
    if (!mention) return;
    visit(yaml, {
      Scalar(_, node) {
        if (typeof node.value === 'string') node.value = node.value.replace(mention, to);
      }
    });
  });
}

function edited(source: string, edit: (yaml: Document) => void): string {
  const yaml = yamlDocument(source);
  edit(yaml);
  return yamlText(yaml);
}
