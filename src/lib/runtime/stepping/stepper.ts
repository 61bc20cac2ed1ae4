import type { Revision } from './revision';

export interface Stepping {
  /** Whether to pause before the very next cell. */
  step: boolean;
  breakpoints: readonly string[];
}

/** The gate of a run that a person steps through. */
export class Stepper {
  /** The cell that is about to run. */
  pausedAt?: string;
  /** How many times it has paused. */
  pauses = 0;
  #stepping: Stepping;
  #open?: (revision?: Revision) => void;
  /** After a revision the run comes to the gate again before the same cell, and must not pause there twice. */
  #admitted?: string;

  constructor(
    stepping: Stepping,
    readonly onPause: () => void
  ) {
    this.#stepping = stepping;
  }

  get mayPause(): boolean {
    return this.#stepping.step || this.#stepping.breakpoints.length > 0 || this.#admitted !== undefined;
  }

  async gate(cell: string): Promise<Revision | undefined> {
    const isAdmitted = cell === this.#admitted;
    this.#admitted = undefined;
    if (isAdmitted || (!this.#stepping.step && !this.#stepping.breakpoints.includes(cell))) return undefined;
    return new Promise((open) => {
      [this.pausedAt, this.#open] = [cell, open];
      this.pauses++;
      this.onPause();
    });
  }

  setBreakpoints(breakpoints: readonly string[]): void {
    this.#stepping = { ...this.#stepping, breakpoints };
  }

  /** Lets a paused run go on, and tells where it is to pause next. */
  proceed(stepping: Stepping, revision?: Revision): void {
    this.#admitted = revision?.frames.at(-1)!.cell;
    this.#release(stepping, revision);
  }

  /** Moves a paused run to where a revision begins, and pauses it there. */
  moveTo(revision: Revision): void {
    this.#release({ ...this.#stepping, step: true }, revision);
  }

  #release(stepping: Stepping, revision?: Revision): void {
    [this.#stepping, this.pausedAt] = [stepping, undefined];
    this.#open?.(revision);
  }
}
