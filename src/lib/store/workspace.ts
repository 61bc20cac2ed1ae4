import { INITIAL_ROWS } from '$lib/core/types/system-types';
import type { Storage } from './backends/storage';
import { Writer } from './commits/writer';
import { Committed, type WorkspaceOptions } from './committed';
import { BY_SETUP, KEYS, needsUpgrade, type Head } from './format';

/** A workspace that is ready for use. Opening one upgrades an older format, and gives a new one its first rows. */
export class Workspace extends Committed {
  static async open(storage: Storage, options: WorkspaceOptions): Promise<Workspace> {
    const [text] = await storage.read([KEYS.head]);
    if (text !== undefined && needsUpgrade(JSON.parse(text) as Head)) {
      const { upgrade } = await import('./upgrade/upgrade');
      await upgrade(storage);
    }
    const workspace = new Workspace(storage, options);
    await workspace.open([]);
    if (workspace.head.revision === 0) await setUp(workspace);
    return workspace;
  }
}

/** The first rows get the earliest stamp, so that any edit made elsewhere is later. */
async function setUp(workspace: Workspace): Promise<void> {
  await workspace.open(Object.keys(INITIAL_ROWS));
  await new Writer(workspace, BY_SETUP).once((group) => {
    if (workspace.head.revision > 0) return;
    for (const [table, inserts] of Object.entries(INITIAL_ROWS))
      group.apply({ table, inserts, updates: [] }, workspace.head.clock);
  });
}
