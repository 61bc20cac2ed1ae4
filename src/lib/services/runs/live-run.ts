import type { GivenFiles } from '$lib/cells/cell';
import { kindOf } from '$lib/cells';
import { parseNotebook } from '$lib/notebook/notebook';
import { withoutUnneeded } from '$lib/notebook/partial-run';
import { Plan } from '$lib/notebook/plan';
import type { PausedState } from '$lib/runtime/preview/paused';
import type { Frame, RunFile } from '$lib/runtime/run/record';
import type { Runner } from '$lib/runtime/run/runner';
import { Stepper, type Stepping } from '$lib/runtime/stepping/stepper';
import { DefinitionDiff } from '$lib/runtime/stepping/definition-diff';
import { remapFrames, type EditConflict } from '$lib/runtime/stepping/remap-frames';
import type { Revision } from '$lib/runtime/stepping/revision';
import type { Visit } from '$lib/runtime/stepping/execution-path';
import { message, type Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import type { Tables } from '$lib/core/types/table';
import { bundled } from '../notebooks/bundle';
import { definitionId, type RunHooks } from './execute';
import { cellsWithOtherFiles, describeFiles, withFiles } from './run-files';
import { readRun } from '$lib/store/repositories/runs';
import { whySuperseded, type Superseded } from './superseded';
import type { Workspace } from '$lib/store/workspace';

/** A notebook as the editor has it: its stored text, and the files that were chosen for it. */
export interface EditorState {
  source: string;
  files: GivenFiles;
}

/** Why a paused run cannot go on as it is shown, and what can be done about it. */
export interface Obstacle extends EditConflict {
  /** Without it, the cause is an edit of the notebook. */
  superseded?: Superseded;
  /** With `inPlace` the run can go back to `cell`. Without, it has written since, and only a new run can get there. */
  restart?: { cell?: string; inPlace: boolean; action: Message };
}

/** What a paused run makes of the notebook as it is shown. */
export interface Outlook {
  /** Where the run would go on from: here or, where an edit needs a restart, before that cell. */
  state: PausedState;
  obstacle?: Obstacle;
}

interface Trial {
  visit: Visit;
  frames: Frame[];
  obstacle?: Obstacle;
  /** Absent where nothing was edited, or the edits fit nowhere. */
  offer?: { plan: Plan; source: string; files: RunFile[] };
}

/** A run that a person watches: it pauses where they ask, and takes up their edits when it goes on. */
export class LiveRun {
  readonly stepper: Stepper;
  runner?: Runner;
  #overwritten?: string;

  constructor(
    readonly workspace: Workspace,
    stepping: Stepping,
    onPause: () => void
  ) {
    this.stepper = new Stepper(stepping, onPause);
  }

  get hooks(): Required<Pick<RunHooks, 'gate' | 'isGated' | 'keepsTrace' | 'onStart'>> {
    const { stepper } = this;
    return {
      gate: (cell) => stepper.gate(cell),
      isGated: () => stepper.mayPause,
      // The editor keeps the answers of the cells that run only when asked.
      keepsTrace: (id) =>
        this.runner!.plan.graph.has(id) && kindOf(this.runner!.plan.graph.cell(id)).effect === 'reads',
      onStart: (runner) => (this.runner = runner)
    };
  }

  /** Undefined unless it is paused. Its saves are committed first, so that the workspace's tables show them. */
  async outlook(shown: EditorState): Promise<Outlook | undefined> {
    const { runner, stepper } = this;
    if (!runner || stepper.pausedAt === undefined) return undefined;
    const [visits, traces] = [[...runner.visits], new Map(runner.traces)];
    await runner.store.flush();
    const { visit, frames, obstacle } = await this.#try(visits, shown, this.workspace);
    const passed = visits.slice(0, visits.indexOf(visit)).map(({ cell }) => cell);
    const behind = new Map([...traces].filter(([id]) => passed.includes(id)));
    return { obstacle, state: { frames, traces: behind, hasSaved: (table, id) => runner.store.hasSaved(table, id) } };
  }

  /** Whether the run's definition and files do something else than those shown. */
  async runsOtherwise(shown: EditorState): Promise<boolean> {
    const offer = this.runner && (await this.#read(shown, this.workspace));
    return offer !== undefined && !('plan' in offer && offer.diff.isSame());
  }

  /** Lets it go on though it is superseded, until there is a further write. */
  overwrite(version: Superseded['version']): void {
    this.#overwritten = version;
  }

  /** Goes on under the notebook as shown, or else its own. Where it cannot, it stays paused and gives the reason. */
  async proceed(stepping: Stepping, shown?: EditorState): Promise<Obstacle | undefined> {
    const superseded = await this.#superseded();
    if (superseded) return superseded;
    if (!shown) return void this.stepper.proceed(stepping);
    return this.#goOn(shown, async (trial) => {
      if (!trial.obstacle) this.stepper.proceed(stepping, await this.#revision(trial, shown));
      return trial.obstacle;
    });
  }

  /** Goes back to where the edits take effect, and pauses there. Where it cannot, it gives the reason. */
  async restart(shown: EditorState): Promise<Obstacle | undefined> {
    return this.#goOn(shown, async (trial) => {
      if (!trial.obstacle?.restart?.inPlace) return trial.obstacle;
      this.stepper.moveTo((await this.#revision(trial, shown))!);
      return undefined;
    });
  }

  async #superseded(): Promise<Obstacle | undefined> {
    const { runner, workspace } = this;
    if (!runner) return undefined;
    await runner.store.flush();
    const stored = await readRun(workspace, runner.record.id);
    const superseded = stored && (await whySuperseded(workspace, stored));
    if (!superseded || superseded.version === this.#overwritten) return undefined;
    const restart = restartAt(runner.plan, this.stepper.pausedAt, false);
    return { cause: superseded.notice, superseded, restart };
  }

  async #goOn(shown: EditorState, act: (trial: Trial) => Promise<Obstacle | undefined>): Promise<Obstacle | undefined> {
    const { runner, stepper } = this;
    if (!runner || stepper.pausedAt === undefined) return undefined;
    return act(await this.#try(runner.visits, shown, runner.store));
  }

  /** Finds the latest point of this turn from which the run could go on under the edits. */
  async #try(visits: readonly Visit[], shown: EditorState, tables: Tables): Promise<Trial> {
    const { record, effects } = this.runner!;
    const here = { visit: visits.at(-1)!, frames: visits.at(-1)!.frames };
    const offer = await this.#read(shown, tables);
    if (!offer) return here;
    if (!('plan' in offer)) return { ...here, obstacle: offer };
    let conflict: EditConflict | undefined;
    for (const [index, visit] of [...visits.entries()].reverse()) {
      const passed = visits.slice(0, index).map(({ cell }) => cell);
      const { from, stopAfter } = record;
      const position = { from, stopAfter, passed, previous: visit.previous, frames: visit.frames };
      const { frames, conflict: found } = remapFrames(offer.diff, { ...position, cells: visit.counts.cells });
      conflict ??= found;
      if (!frames) continue;
      const restart = restartAt(offer.plan, frames.at(-1)!.cell, visit.effects === effects);
      return { visit, frames, offer, obstacle: conflict && { ...conflict, restart } };
    }
    return { ...here, obstacle: { ...conflict!, restart: restartAt(offer.plan, conflict!.cell, false) } };
  }

  /** Undefined where the run has this very text and these files. */
  async #read(
    shown: EditorState,
    tables: Tables
  ): Promise<(NonNullable<Trial['offer']> & { diff: DefinitionDiff }) | EditConflict | undefined> {
    const { workspace } = this;
    const { record, plan: before } = this.runner!;
    try {
      await workspace.open([]);
      const source = withoutUnneeded(await bundled(workspace, shown.source), record.stopAfter);
      const notebook = parseNotebook(source);
      const files = await describeFiles(notebook, shown.files);
      const other = cellsWithOtherFiles(record.files, files);
      if (other.size === 0 && (await definitionId(source)) === record.definition) return undefined;
      const plan = await Plan.create(notebook, tables, before.startRules.scope.now, { ownStart: true });
      plan.check();
      return {
        plan,
        source,
        files,
        diff: new DefinitionDiff(before, plan, other)
      };
    } catch (error) {
      if (!(error instanceof LoadbookError)) throw error;
      return { cause: message('editConflict.mistake') };
    }
  }

  async #revision({ visit, frames, offer }: Trial, shown: EditorState): Promise<Revision | undefined> {
    if (!offer) return undefined;
    const { store, record } = this.runner!;
    const { plan, source } = offer;
    await store.open([...plan.used('tables'), ...plan.startRules.tables]);
    return {
      plan,
      source,
      definition: await definitionId(source),
      visit,
      frames,
      kept: await store.readKept(plan.keptKeys()),
      given: shown.files,
      files: withFiles({ files: record.files, cells: visit.counts.cells }, offer.files)
    };
  }
}

function restartAt({ graph }: Plan, cell: string | undefined, inPlace: boolean): Obstacle['restart'] {
  if (!inPlace) return { cell, inPlace, action: message('pause.startAgain') };
  const name = cell !== undefined && graph.has(cell) ? (graph.cell(cell).name ?? cell) : undefined;
  return { cell, inPlace, action: name ? message('pause.restartFrom', { name }) : message('pause.restartHere') };
}
