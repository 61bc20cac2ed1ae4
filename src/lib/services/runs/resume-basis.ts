import type { GivenFiles, Output } from '$lib/cells/cell';
import { filesContent } from '$lib/cells/file/file-content';
import { reachable } from '$lib/notebook/graph-checks';
import { parseNotebook } from '$lib/notebook/notebook';
import { withoutUnneeded } from '$lib/notebook/partial-run';
import { Plan } from '$lib/notebook/plan';
import type { Checkpoint, Frame, RunFile, RunRecord } from '$lib/runtime/run/record';
import { DefinitionDiff } from '$lib/runtime/stepping/definition-diff';
import { remapFrames } from '$lib/runtime/stepping/remap-frames';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import type { Tables } from '$lib/core/types/table';
import { bundled } from '../notebooks/bundle';
import { describeFiles, describeOtherFile, otherFiles, type OtherFile } from './run-files';
import type { Workspace } from '$lib/store/workspace';
import { DEFINITIONS } from '$lib/store/repositories/runs';

/** What a stopped run is offered to go on with. */
export interface Offer {
  /** The notebook's text as it is now. With none, the run keeps its own. */
  source?: string;
  files: GivenFiles;
}

/** What a stopped run would go on with: the offered text where that fits its checkpoint, and else its own. */
export interface Basis {
  source: string;
  plan: Plan;
  frames: Frame[];
  /** The offered text fits, and does something else than the run's own. */
  edited?: boolean;
  /** Why the offered text does not fit. */
  conflict?: Message;
  /** The offered files that it may yet read. */
  files: RunFile[];
  otherFiles: OtherFile[];
}

export async function resumeBasis(
  workspace: Workspace,
  run: RunRecord,
  checkpoint: Checkpoint,
  offer: Offer,
  planOn: { tables: Tables; now(): number }
): Promise<Basis> {
  const planOf = (source: string): Promise<Plan> =>
    Plan.create(parseNotebook(source), planOn.tables, planOn.now, { ownStart: true });
  const own = await stoppedText(workspace, run, checkpoint);
  const before = await planOf(own);
  let basis: Omit<Basis, 'files' | 'otherFiles'> = { source: own, plan: before, frames: checkpoint.frames };
  try {
    const source = offer.source && withoutUnneeded(await bundled(workspace, offer.source), run.stopAfter);
    if (source && source !== own) {
      const plan = await planOf(source);
      plan.check();
      const diff = new DefinitionDiff(before, plan);
      const { cells } = checkpoint.counts ?? run;
      const { frames, conflict } = remapFrames(diff, { ...run, frames: checkpoint.frames, cells });
      basis = frames ? { source, plan, frames, edited: !diff.isSame() } : { ...basis, conflict: conflict.cause };
    }
  } catch (error) {
    if (!(error instanceof LoadbookError)) throw error;
    basis.conflict = message('editConflict.mistake');
  }

  const { graph, notebook } = basis.plan;
  const ahead = reachable(graph, [basis.frames[0].cell]);
  const given = await describeFiles(notebook, offer.files);
  const needed = new Set(
    basis.frames.flatMap(({ outputs }) => Object.keys(outputs).filter((id) => isOmitted(outputs[id])))
  );
  const differing = otherFiles(run, notebook, given).map((file): OtherFile =>
    needed.has(file.cell) ? { ...file, is: undefined, needed: true } : { ...file, read: !ahead.has(file.cell) }
  );
  return {
    ...basis,
    files: given.filter(({ cell }) => ahead.has(cell)),
    otherFiles: differing.filter(({ is, read }) => is || !read)
  };
}

const isOmitted = (output: Output): boolean => 'bytes' in output && output.omitted === true;

/** Puts the large files that a checkpoint left out back into its frames. They must be the ones that the run had. */
export function withOmittedFiles({ frames, otherFiles }: Basis, files: Offer['files']): Frame[] {
  const lacking = otherFiles.find(({ needed }) => needed);
  if (lacking) throw new LoadbookError(describeOtherFile(lacking));
  const filled = ([id, output]: [string, Output]): [string, Output] => {
    if (!isOmitted(output)) return [id, output];
    // They keep the names that they had, which rows may already have been saved with.
    const { bytes, more } = filesContent(files.get(id) ?? fail('file.missing', { id }));
    return [id, { ...output, bytes, more, omitted: false }];
  };
  return frames.map((frame) => ({ ...frame, outputs: Object.fromEntries(Object.entries(frame.outputs).map(filled)) }));
}

/** The text that the checkpoint was made under. */
export async function stoppedText(workspace: Workspace, run: RunRecord, checkpoint: Checkpoint): Promise<string> {
  return (await DEFINITIONS.read(workspace, checkpoint.definition ?? run.definition))?.source ?? fail('resume.noRun');
}
