import { tallyOf, type RunJournal } from '../run/journal';
import type { ActiveFrame } from '../run/active-frame';
import type { Frame, RejectedRows, Tally } from '../run/record';

/** A run as it stood before one of the notebook's own cells. */
export interface Visit {
  cell: string;
  /** The cell that ran just before. */
  previous?: string;
  /** With every output, since an edit may read one that no cell did. */
  frames: Frame[];
  tally: Tally;
  /** The rows that were set aside and not yet committed. */
  rejected: RejectedRows[];
  failing: boolean;
  /** `Journal.effects` at the time. While that is unchanged, the run can go back here. */
  effects: number;
}

/** The way by which a run came to its present cell, without the turns of loops that have ended. */
export class Trail {
  #visits: Visit[] = [];
  #rewound?: Pick<Visit, 'previous'>;

  get visits(): readonly Visit[] {
    return this.#visits;
  }

  arrive(frame: ActiveFrame, journal: RunJournal): void {
    // A turn that runs ahead will have moved on by the time that it is heard.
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
        tally: tallyOf(journal.record),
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

  /** Forgets a visit and those after it. The next arrival takes its frame. */
  rewind(visit: Visit): void {
    this.#visits.length = this.#visits.indexOf(visit);
    this.#rewound = visit;
  }

  #keepTo(depth: number): void {
    this.#visits = this.#visits.filter(({ frames }) => frames.length <= depth);
  }
}
