import { Saver } from '$lib/cells/save/saver';
import { LoadbookError } from '$lib/core/error';
import type { Row } from '$lib/core/values/value';
import { Batch } from '$lib/table/batch';
import { BY_HAND } from '$lib/store/format';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';

export interface NewKeys {
  table: string;
  attributes: readonly string[];
  /** Values of the attributes, with references as their keys. */
  keys: readonly Row[];
  timeZone: string;
}

/** Adds a row for each key that the table lacks, under its checks: all of them, or none. */
export async function addKeys(workspace: Workspace, { table, attributes, keys, timeZone }: NewKeys): Promise<void> {
  const writer = new Writer(workspace, BY_HAND);
  const saver = new Saver(
    { table, mode: 'insert', map: Object.fromEntries(attributes.map((name) => [name, name])) },
    {
      tables: writer,
      timeZone,
      now: () => workspace.now(),
      fields: attributes.map((name) => ({ name, type: 'text' })),
      attributes: []
    }
  );
  await writer.open(saver.uses.flatMap(({ tables }) => [...(tables ?? [])]));
  const rows = Batch.fromRows(
    saver.scope.fields,
    keys.map((key) => key.map(String))
  );
  const context = {
    rows,
    parameters: {},
    gapsOf: () => undefined,
    warn: () => undefined,
    yieldToEventLoop: async () => undefined
  };
  const compare = await saver.load(context, (_, reason) => {
    throw new LoadbookError(reason);
  });
  await writer.once((group) => group.apply(compare().changes));
}
