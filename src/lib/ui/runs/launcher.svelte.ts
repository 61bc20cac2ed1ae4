import { proxy } from 'comlink';
import type { Entries } from '$lib/engine/form';
import type { Message } from '$lib/messages/message';
import { reasonOf } from '$lib/model/error';
import type { WorkspaceId } from '$lib/worker/protocol';
import type { RunView } from '$lib/worker/runs';
import { SvelteSet } from 'svelte/reactivity';
import { engine } from '../engine.svelte';
import { connection } from '../preferences.svelte';

/** How long a worker has to obey Cancel before it is replaced. */
const CANCEL_PATIENCE_MS = 10_000;

const launchers: Record<string, Launcher> = {};
const running = new SvelteSet<string>();

addEventListener('beforeunload', (event) => running.size > 0 && event.preventDefault());

export function launcherOf(workspace: WorkspaceId, notebook: string): Launcher {
  return (launchers[`${workspace}/${notebook}`] ??= new Launcher(workspace, notebook));
}

export function isRunning(workspace: WorkspaceId, notebook: string): boolean {
  return running.has(`${workspace}/${notebook}`);
}

/** Starts and follows one notebook's runs in this tab. It outlives the notebook's page, as a run does. */
export class Launcher {
  /** What the user has typed into the start form, if anything. */
  entries = $state.raw<Entries>();
  files = $state.raw<Record<string, File>>({});
  /** The run under way, or the last one that ended here. */
  view = $state.raw<RunView>();
  /** Why the last run could not start. */
  error = $state.raw<Message>();
  cancelling = $state(false);
  #deadline?: ReturnType<typeof setTimeout>;

  constructor(
    readonly workspace: WorkspaceId,
    readonly notebook: string
  ) {}

  get running(): boolean {
    return isRunning(this.workspace, this.notebook);
  }

  async start(entries: Entries): Promise<void> {
    if (this.running) return;
    const { workspace, notebook, files } = this;
    running.add(`${workspace}/${notebook}`);
    [this.view, this.error] = [undefined, undefined];
    // Without this a browser may evict the tables when the disk runs low.
    if (workspace !== 'sample') void navigator.storage.persist();
    let ended = false;
    try {
      // Progress has its own channel, so its last message can arrive after the result.
      const onProgress = proxy((view: RunView) => void (ended || (this.view = view)));
      this.view = await engine.call(
        'startRun',
        { workspace, notebook, entries, files, connection: connection() },
        onProgress
      );
    } catch (error) {
      const reason = reasonOf(error);
      [this.view, this.error] = [undefined, reason.code === 'app.workerDied' ? undefined : reason];
    }
    [ended, this.cancelling] = [true, false];
    clearTimeout(this.#deadline);
    running.delete(`${workspace}/${notebook}`);
  }

  cancel(): void {
    this.cancelling = true;
    this.#deadline = setTimeout(() => engine.terminate(), CANCEL_PATIENCE_MS);
    // If the worker dies first, `start` hears of it.
    engine.call('cancelRun', this.workspace, this.notebook).catch(() => undefined);
  }
}
