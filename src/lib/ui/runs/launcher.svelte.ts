import { proxy } from 'comlink';
import { SvelteSet } from 'svelte/reactivity';
import type { Entries } from '$lib/engine/form';
import type { Message } from '$lib/messages/message';
import { LoadbookError, reasonOf } from '$lib/model/error';
import { WORKSPACES_CHANNEL, type WorkspaceEvent, type WorkspaceId } from '$lib/worker/protocol';
import type { RunRequest, RunView, RunWish } from '$lib/worker/runs';
import { engine } from '../engine.svelte';
import { sharing } from '../notebook/sharing';
import { connection, language } from '../preferences.svelte';
import { ask } from '../shell/question.svelte';

/** How long a worker has to obey Cancel before it is replaced. */
const CANCEL_PATIENCE_MS = 10_000;

const launchers: Record<string, Launcher> = {};
const running = new SvelteSet<string>();
addEventListener('beforeunload', (event) => running.size > 0 && event.preventDefault());
// A workspace can be made again under its old id, and must not then show the deleted one's run.
new BroadcastChannel(WORKSPACES_CHANNEL).onmessage = ({ data }: MessageEvent<WorkspaceEvent>) => {
  for (const [key, { workspace }] of Object.entries(launchers))
    if (data.deleted && workspace === data.id) delete launchers[key];
};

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
  /** The run under way, or the last one that ended here. */
  view = $state.raw<RunView>();
  /** Why the last run could not start. */
  error = $state.raw<Message>();
  /** The cell that is being asked for an answer, outside a run. */
  asking = $state<string>();
  cancelling = $state(false);
  /** Counts what has ended here, so that previews follow. */
  ended = $state(0);
  readonly breakpoints = new SvelteSet<string>();
  /** The editor sets this to finish saving, so that what runs is what the user sees. */
  beforeRun?: () => Promise<void>;
  /** The editor sets this to refresh its previews, so that they are there when a run's own outputs go. */
  afterRun?: () => Promise<void>;
  #deadline?: ReturnType<typeof setTimeout>;

  constructor(
    readonly workspace: WorkspaceId,
    readonly notebook: string
  ) {}

  get running(): boolean {
    return isRunning(this.workspace, this.notebook);
  }

  start(entries: Entries, { until, step = false }: { until?: string; step?: boolean } = {}): Promise<void> {
    const stepping = step || this.breakpoints.size > 0 ? { step, breakpoints: [...this.breakpoints] } : undefined;
    return this.#launch((request) => this.#follow(request, { entries, until, stepping }));
  }

  /** Runs one cell that writes, on the rows that it shows. */
  runOnly(cell: string): Promise<void> {
    return this.#launch((request) => this.#follow(request, { only: cell }));
  }

  askCell(cell: string): Promise<void> {
    return this.#launch(async (request) => {
      this.asking = cell;
      await engine.call('askCell', request, cell);
    });
  }

  resume(run: string): Promise<void> {
    return this.#launch(async (request) => {
      const { refusal, doubt } = await engine.call('beforeResuming', this.workspace, run);
      if (refusal) throw new LoadbookError(refusal);
      const answer = doubt && (await ask({ doubt }));
      if (!doubt || answer)
        await this.#follow(request, { resume: run, inDoubt: answer && (answer === 'skip' ? 'skip' : 'repeat') });
    });
  }

  /** Lets a paused run go on: by one cell, or to the next breakpoint. */
  proceed(step: boolean): void {
    if (!this.view?.live?.pausedAt) return;
    this.view = { ...this.view, live: { ...this.view.live, pausedAt: undefined } };
    // If the worker dies first, the run's own call hears of it.
    engine
      .call('proceedRun', this.workspace, this.notebook, { step, breakpoints: [...this.breakpoints] })
      .catch(() => undefined);
  }

  cancel(): void {
    this.cancelling = true;
    this.#deadline = setTimeout(() => engine.terminate(), CANCEL_PATIENCE_MS);
    engine.call('cancelRun', this.workspace, this.notebook).catch(() => undefined);
  }

  async #launch(work: (request: RunRequest) => Promise<void>): Promise<void> {
    if (this.running) return;
    const { workspace, notebook } = this;
    running.add(`${workspace}/${notebook}`);
    this.error = undefined;
    try {
      if (await this.ready()) await work({ workspace, notebook, connection: connection(), language: language() });
    } catch (error) {
      const reason = reasonOf(error);
      [this.view, this.error] = [undefined, reason.code === 'app.workerDied' ? undefined : reason];
    }
    [this.cancelling, this.asking] = [false, undefined];
    this.ended++;
    clearTimeout(this.#deadline);
    running.delete(`${workspace}/${notebook}`);
  }

  /** Saves the last edits and, for a notebook from a file, asks once. Gives whether it may run. */
  async ready(): Promise<boolean> {
    await this.beforeRun?.();
    const reach = await engine.call('pendingReview', this.workspace, this.notebook);
    if (!reach) return true;
    if (!(await ask({ reach }))) return false;
    await engine.call('approveNotebook', this.workspace, this.notebook);
    return true;
  }

  async #follow(request: RunRequest, wish: RunWish): Promise<void> {
    this.view = undefined;
    let ended = false;
    // Progress has its own channel, so its last message can arrive after the result.
    const onProgress = proxy((view: RunView) => void (ended || (this.view = sharing(this.view, view))));
    const view = await engine.call('startRun', request, wish, onProgress).finally(() => (ended = true));
    await this.afterRun?.();
    this.view = view;
  }
}
