import type { RunRecord } from '$lib/engine/run-record';
import { message } from '$lib/messages/message';
import { fail } from '$lib/model/error';
import { doubtQuestion, resumeRun, resumptionOf } from '$lib/store/resume';
import { definitionOf, findRuns } from '$lib/store/run-list';
import { readRun } from '$lib/store/runs';
import type { Workspace } from '$lib/store/workspace';
import { readFiles } from './cell-options';
import { commandHost, HOST_OPTIONS } from './host';
import { interruptible } from './interruption';
import { readArguments } from './options';
import { tellEntry, tellOutcome } from './run-report';
import { language, tell } from './terminal';
import { withWorkspaceFile, WORKSPACE_OPTION } from './workspace-file';

const ANSWERS = [undefined, 'repeat', 'skip'] as const;

/** `loadbook resume`: goes on with the run that is named, or else the latest that can be resumed. */
export async function resume(args: string[]): Promise<boolean> {
  const { values, positionals } = readArguments({
    args,
    allowPositionals: true,
    options: {
      ...WORKSPACE_OPTION,
      ...HOST_OPTIONS,
      file: { type: 'string', multiple: true },
      'in-doubt': { type: 'string' }
    }
  });
  const [named, extra] = positionals as (string | undefined)[];
  if (extra !== undefined) fail('cli.unknownArgument', { word: extra });
  const inDoubt = ANSWERS.find((answer) => answer === values['in-doubt']);
  if (inDoubt !== values['in-doubt']) fail('cli.inDoubt');
  const host = commandHost(values);

  return withWorkspaceFile(values.workspace, async (workspace) => {
    const run =
      named === undefined
        ? ((await latestResumable(workspace)) ?? fail('cli.nothingToResume', { path: values.workspace! }))
        : ((await readRun(workspace, named)) ?? fail('resume.noRun'));
    const { doubt } = await resumptionOf(workspace, run.id);
    if (doubt && !inDoubt)
      fail('cli.answerDoubt', { cause: doubtQuestion(doubt), answers: doubt.skippable ? 'repeat|skip' : 'repeat' });
    const notebook = await definitionOf(workspace, run);
    const files = await readFiles(notebook, values.file);
    tell(message('cli.resuming', { run: run.id, notebook: run.notebook }));
    const record = await interruptible((signal) =>
      resumeRun(workspace, run.id, {
        ...host.of(workspace),
        files,
        signal,
        language,
        inDoubt,
        onLog: (entry) => tellEntry(notebook, entry)
      })
    );
    tellOutcome(notebook, record);
    return record.status === 'succeeded';
  }).finally(() => host.close());
}

async function latestResumable(workspace: Workspace): Promise<RunRecord | undefined> {
  for await (const run of findRuns(workspace)) if (!(await resumptionOf(workspace, run.id)).refusal) return run;
  return undefined;
}
