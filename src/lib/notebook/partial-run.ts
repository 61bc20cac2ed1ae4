import { yamlDocument } from '$lib/core/documents/document';
import { assign, yamlText } from '$lib/core/documents/yaml-edit';
import { END } from '$lib/cells/cell';
import { readDraft } from './draft';
import { Graph } from './graph';
import { reachable } from './graph-checks';
import { hasFlow } from '$lib/cells/flow';

/**
 * A notebook's text with notes in place of the cells that a run will not come to, so that their being unfinished does
 * not stop it: broken cells that are disabled and, in a run up to a cell, whatever can only follow that one.
 */
export function withoutUnneeded(source: string, until?: string): string {
  const { draft, notebook, broken } = readDraft(source);
  const graph = new Graph(notebook);
  const onTheWay = until === undefined ? undefined : reachable(graph, [graph.first], new Set([until, END])).add(until);
  const last = notebook.cells.find(({ id }) => id === until);
  // A loop runs its body before it ends, and a failure of the last cell still goes to its handler.
  for (const id of until === undefined
    ? []
    : [...graph.body(until), ...reachable(graph, last?.onError ? [last.onError] : [])])
    onTheWay?.add(id);
  const collected = new Set(notebook.cells.map((cell) => hasFlow(cell, 'loop') && cell.collect));

  const document = yamlDocument(source);
  let changed = false;
  draft.cells.forEach(({ id, name, next, disabled }, index) => {
    const beyond = onTheWay && !onTheWay.has(id) && !collected.has(id);
    if (!beyond && !(disabled && broken.has(id))) return;
    assign(document, ['cells', index], { id, kind: 'note', name, text: '', next: beyond ? END : next });
    changed = true;
  });
  return changed ? yamlText(document) : source;
}
