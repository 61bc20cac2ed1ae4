import { isSeq, type Document, type YAMLSeq } from 'yaml';
import { freeName } from '$lib/core/free-name';
import { textsAt } from '$lib/core/documents/rewrite';
import { assign, nodeOf } from '$lib/core/documents/yaml-edit';
import { edited, rewritten } from '$lib/core/documents/yaml-rewrite';
import { readDraft, type NotebookDraft } from '../draft';
import type { Definitions, RenameObstacle, Outlet } from '$lib/cells/names';
import { Walk, type OwnRename } from './walk';
import { inputKeysOf } from '$lib/cells/flow';

const RESTORING_CELL = { id: 'former_names', name: { en: 'Former names', ru: 'Прежние имена' } };

export interface Followed extends Pick<Walk, 'scopes'> {
  source: string;
  obstacles: RenameObstacle[];
  /** Whether a step was added that gives fields their old names back. */
  restores: boolean;
}

/**
 * A notebook's text that does with the new names what it did with the old. Where a name is more than a name (a script
 * reads it, a service is sent it, a union pairs by it), a step before that place renames the field back. The place
 * where an `own` rename is made is left to the caller.
 */
export function followRenames(original: string, definitions: Definitions, own?: OwnRename): Followed {
  for (let source = original; ;) {
    const reading = readDraft(source);
    const { draft, scopes, obstacles, outlets } = new Walk(reading, definitions, own);
    const [outlet] = outlets;
    if (!outlet) {
      const restores = source !== original;
      return { source: rewritten(source, reading.draft, draft), scopes, obstacles, restores };
    }
    source = edited(source, (yaml) => addRestoringStep(yaml, reading.draft, outlet));
    if (own?.step !== undefined && outlet.cell === own.cell && outlet.step! <= own.step)
      return { source: original, scopes, obstacles, restores: false };
  }
}

/** The step maps each old name to itself, and so changes nothing until the rename follows into it. */
function addRestoringStep(yaml: Document, { cells }: NotebookDraft, { cell, step, renamed }: Outlet): void {
  const index = cells.findIndex(({ id }) => id === cell);
  const restoring = { kind: 'rename', fields: Object.fromEntries(renamed.map((name) => [name, name])) };
  if (step !== undefined) {
    if (!isSeq(yaml.getIn(['cells', index, 'steps']))) assign(yaml, ['cells', index, 'steps'], []);
    (yaml.getIn(['cells', index, 'steps']) as YAMLSeq).items.splice(step, 0, nodeOf(yaml, restoring));
    return;
  }
  const id = freeName(
    RESTORING_CELL.id,
    cells.map((each) => each.id)
  );
  const list = yaml.get('cells') as YAMLSeq;
  cells.forEach((reader, at) => {
    for (const { path, text } of inputKeysOf(reader).flatMap((keys) => textsAt(reader, keys)))
      if (text === cell) assign(yaml, ['cells', at, ...path], id);
  });
  const { next } = cells[index];
  assign(yaml, ['cells', index, 'next'], undefined);
  const added = nodeOf(yaml, { ...RESTORING_CELL, id, kind: 'transform', next, steps: [restoring] });
  list.items.splice(index + 1, 0, Object.assign(added, { spaceBefore: !list.flow }));
}
