import type { Output } from '$lib/cells/cell';
import { countsOf, type RunJournal } from '../run/journal';
import type { ActiveFrame } from '../run/active-frame';
import type { Frame, RejectedRows, RunCounts } from '../run/record';

/** A run as it stood before one of the notebook's own cells. */
export interface Visit {
  cell: string;
  /** The cell that ran just before. */
  previous?: string;
  /** With every output, since an edit may read one that no cell did. */
  frames: Frame[];
  counts: RunCounts;
  /** The rows that were set aside and not yet committed. */
  rejected: RejectedRows[];
  failing: boolean;
  /**
   * `RunJournal.effects` at the time. The run can go back to this visit only while that count is unchanged.
   * It is absent once an output of the visit has been released.
   */
  effects?: number;
}

/** The visits by which a run came to its present cell, without those of finished loop turns. */
export class ExecutionPath {
  #visits: Visit[] = [];
  #rewound?: Pick<Visit, 'previous'>;

  get visits(): readonly Visit[] {
    return this.#visits;
  }

  arrive(frame: ActiveFrame, journal: RunJournal): void {
    // Copied now, because a parallel turn will have moved on by the time that its queue is run.
    const [snapshot, rejected, { failing }] = [frame.fullSnapshot(), [...frame.rejected], frame];
    frame.queue.inOrder(() => {
      const around = frame.parent?.chain ?? [];
      this.#keepTo(around.length + 1);
      const { previous } = this.#rewound ?? { previous: this.#visits.at(-1)?.cell };
      this.#rewound = undefined;
      const again = this.#visits.findIndex(({ cell }) => cell === snapshot.cell);
      if (again >= 0) this.#visits.length = again;
      this.#visits.push({
        cell: snapshot.cell,
        previous,
        frames: [...around.map((outer) => outer.fullSnapshot()), snapshot],
        counts: countsOf(journal.record),
        rejected: [...around.flatMap((outer) => outer.rejected), ...rejected],
        failing: failing || around.some((outer) => outer.failing),
        effects: journal.effects
      });
    });
  }

  endTurn(frame: ActiveFrame): void {
    frame.queue.inOrder(() => {
      this.#keepTo(frame.chain.length - 1);
      this.#rewound = undefined;
    });
  }

  /** Forgets a visit and those after it. The next arrival replaces it. */
  rewind(visit: Visit): void {
    this.#visits.length = this.#visits.indexOf(visit);
    this.#rewound = visit;
  }

  /** Lets go of an output that the run has released. */
  forget(output: Output): void {
    for (const visit of this.#visits) {
      for (const { outputs } of visit.frames) {
        for (const id of Object.keys(outputs).filter((id) => outputs[id] === output)) {
          delete outputs[id];
          visit.effects = undefined;
        }
      }
    }
  }

  #keepTo(depth: number): void {
    this.#visits = this.#visits.filter(({ frames }) => frames.length <= depth);
  }
}
