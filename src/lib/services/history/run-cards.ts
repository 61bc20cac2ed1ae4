import { partRun, type RunRecord } from '$lib/runtime/run/record';
import { message, type Label, type Message } from '$lib/messages/message';
import type { Attribute } from '$lib/core/types/object-type';
import { shownValues } from '$lib/core/types/table';
import type { Values } from '$lib/core/values/value';
import { BY_SYNC } from '$lib/store/commits/commit-group';
import { BY_CONVERSION, BY_HAND, BY_SETUP, runUndoneBy } from '$lib/store/format';
import { definitionOf } from '$lib/store/repositories/run-list';
import type { Workspace } from '$lib/store/workspace';
import { RUNS } from '$lib/store/repositories/runs';

/** A run as a row of its start type. */
export interface RunCard {
  record: RunRecord;
  name: Label;
  /** For a run of one cell, or up to one. */
  part?: Message;
  fields: Attribute[];
  /** With references as their keys. */
  parameters: Values;
}

/** Who wrote a row, with the run to open, if there is one. */
export interface Author {
  says: Message;
  run?: string;
}

export async function cardOf(workspace: Workspace, record: RunRecord): Promise<RunCard> {
  const notebook = await definitionOf(workspace, record);
  const { name = record.notebook } = notebook;
  const { types } = workspace;
  const known = types.has(record.type) ? types.get(record.type).attributes : [];
  // The start type may have lost an attribute since, and the run still shows what it was given.
  const fields = Object.keys(record.parameters).map(
    (id): Attribute =>
      known.find((field) => field.name === id) ?? { name: id, label: id, type: 'text', required: false, future: true }
  );
  await workspace.open(fields.flatMap(({ to }) => to ?? []));
  const parameters = shownValues(workspace, fields, record.parameters);
  return { record, name, part: partRun(notebook, record), fields, parameters };
}

export async function authorOf(workspace: Workspace, writer: string): Promise<Author> {
  if (writer === BY_HAND || writer === BY_SETUP || writer === BY_SYNC || writer === BY_CONVERSION)
    return { says: message(`history.${writer}`) };
  const undone = runUndoneBy(writer);
  const record = await RUNS.read(workspace, undone ?? writer);
  if (undone) return { says: message('history.undo'), run: record?.id };
  if (!record) return { says: message('history.pruned') };
  const { name = record.notebook } = await definitionOf(workspace, record);
  return { says: message('history.run', { name }), run: record.id };
}
