import type { GivenFiles } from '$lib/cells/cell';
import type { Plan } from '$lib/notebook/plan';
import type { Frame, KeptValues, RunFile } from '../run/record';
import type { Visit } from './execution-path';

/** Another definition for a run under way, and the point from which it goes on. */
export interface Revision {
  /** Made on the run's store, with no problems, and with its tables open. */
  plan: Plan;
  source: string;
  definition: string;
  visit: Visit;
  /** The visit's frames, remapped to the new definition. */
  frames: Frame[];
  kept: KeptValues;
  given: GivenFiles;
  files?: RunFile[];
}

/** Thrown through the loops around a paused cell, so that the run enters them again under the revision. */
export class RevisionSignal {
  constructor(readonly revision: Revision) {}
}
