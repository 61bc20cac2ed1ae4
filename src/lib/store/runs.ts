import type { Checkpoint, Incident, LogEntry, RunRecord } from '$lib/engine/run-record';
import type { RunStore, RunUpdate } from '$lib/engine/run-store';
import { message } from '$lib/messages/message';
import { StorageError } from '$lib/model/error';
import { KEYS, randomId } from './format';
import { meaning } from './notebooks';
import type { Workspace } from './workspace';
import { Writer } from './writer';

/** Gives `work` the store of a new run of this notebook text. The run counts as alive until `work` ends. */
export async function withRunStore<T>(
  workspace: Workspace,
  source: string,
  work: (store: RunStore) => Promise<T>
): Promise<T> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(source));
  const definition = Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('');
  // Ids sort by the time of starting.
  const runId = `run-${workspace.now().toString(36).padStart(9, '0')}-${randomId()}`;
  const release = await workspace.storage.claim(runId);
  const store = new RunWriter(workspace, runId, definition, source);
  try {
    return await work(store);
  } finally {
    // No commit may come after the claim is let go. A failure here has already ended the run.
    await store.flush().catch(() => undefined);
    release();
  }
}

export async function readRun(workspace: Workspace, id: string): Promise<RunRecord | undefined> {
  // Asked first: a run lets go only after its last commit, so one that has just ended is not taken for dead.
  const alive = await workspace.storage.isClaimed(id);
  const run = await workspace.read<RunRecord>(KEYS.run(id));
  return run?.status === 'running' && !alive ? { ...run, status: 'interrupted' } : run;
}

export async function latestRun(workspace: Workspace, notebook: string): Promise<RunRecord | undefined> {
  const id = await workspace.read<string>(KEYS.latestRun(notebook));
  return id === undefined ? undefined : readRun(workspace, id);
}

export async function readLog(workspace: Workspace, run: string): Promise<LogEntry[]> {
  return (await workspace.list<LogEntry[]>(KEYS.log(run))).flat();
}

class RunWriter extends Writer implements RunStore {
  #started = false;
  /** The types that the run was compiled for, and the tables of theirs that it opened. */
  readonly #compiledFor = this.workspace.types;
  readonly #used = new Set<string>();

  constructor(
    workspace: Workspace,
    readonly runId: string,
    readonly definition: string,
    readonly source: string
  ) {
    super(workspace, runId);
  }

  override open(ids: Iterable<string>): Promise<void> {
    const wanted = [...ids];
    for (const id of wanted) this.#used.add(id);
    return super.open(wanted);
  }

  write(prepare: () => RunUpdate): Promise<void> {
    return this.join((group) => {
      this.#checkTypes();
      const { run, checkpoint, log, changes } = prepare();
      if (changes) group.apply(changes);
      group.put(KEYS.run(run.id), run);
      if (checkpoint !== undefined)
        group.put(KEYS.checkpoint(run.id), checkpoint && { toJSON: () => storable(checkpoint) });
      group.append(KEYS.logPart(run.id, group.head.revision), log);
      if (this.#started) return;
      this.#started = true;
      group.put(KEYS.definition(this.definition), { source: this.source });
      group.put(KEYS.latestRun(run.notebook), run.id);
    });
  }

  async abandon(error: Incident, time: number): Promise<RunRecord> {
    await this.flush().catch(() => undefined);
    const committed = await this.workspace.read<RunRecord>(KEYS.run(this.runId));
    const run: RunRecord = { ...committed!, status: 'failed', endedAt: time, error };
    // If even this cannot be written, the caller still learns why, and the stored run reads as interrupted.
    await new Writer(this.workspace, this.runId)
      .once((group) => group.put(KEYS.run(run.id), run))
      .catch(() => undefined);
    return run;
  }

  /** A run holds values by position, so under a type that another tab has changed they would land in other columns. */
  #checkTypes(): void {
    const [was, is] = [this.#compiledFor, this.types];
    if (was === is) return;
    for (const id of was.withReferenced(this.#used)) {
      if (meaning(was.get(id)) !== meaning(is.get(id))) throw new StorageError(message('store.typeChanged', { id }));
    }
  }
}

/** JSON has no bytes, so a kept reply is stored in base64. */
function storable({ frames }: Checkpoint): unknown {
  return {
    frames: frames.map(({ outputs, ...frame }) => ({
      ...frame,
      outputs: Object.fromEntries(
        Object.entries(outputs).map(([cell, output]) => [
          cell,
          'bytes' in output ? { ...output, bytes: base64(output.bytes) } : output
        ])
      )
    }))
  };
}

function base64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}
