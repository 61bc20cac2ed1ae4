import { message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import type { Obstacle } from '$lib/services/runs/live-run';
import type { ResumeAnswers } from '$lib/services/runs/resume';
import type { FileNotice } from '$lib/services/editor/runs';
import type { NotebookRef } from '$lib/services/editor/preview-sessions';
import { engine } from '../engine.svelte';
import { ask, type Choice } from '../common/question.svelte';

/** Asks what a stopped run needs to know. Gives undefined if the user backs out. */
export async function askToResume(
  of: NotebookRef,
  run: string
): Promise<(ResumeAnswers & { withEdits: boolean }) | undefined> {
  const { refusal, superseded, edited, conflict, outdated, doubt } = await engine.call('beforeResuming', of, run, true);
  if (refusal) throw new LoadbookError(refusal);
  const title = message('page.resume');
  if (superseded) {
    const answers: Choice['answers'] = [['go', message('resume.anyway')]];
    if (!(await ask({ title, says: [superseded.notice], laterRun: superseded.run, answers, risky: true }))) return;
  }

  let withEdits = !conflict;
  if (edited || conflict) {
    const says = [conflict ? message('resume.editConflict', { cause: conflict }) : message('resume.edited')];
    const answers: Choice['answers'] = outdated ? [] : [['skip', message('resume.withoutEdits')]];
    if (edited) answers.push(['go', message('resume.withEdits')]);
    const answer = await ask({ title, says, answers, risky: !edited });
    if (!answer) return;
    withEdits = answer === 'go';
  }

  const files = await askAboutFiles(of, async () => (await engine.call('beforeResuming', of, run, withEdits)).files);
  if (!files) return;
  const agreed = { withEdits, overwrite: superseded !== undefined, otherFiles: files === 'confirmed' };
  if (!doubt) return agreed;
  const answers: Choice['answers'] = doubt.skippable ? [['skip', message('page.skipCall')]] : [];
  const answer = await ask({
    title,
    says: [doubt.question],
    answers: [...answers, ['go', message('page.repeatCall')]]
  });
  return answer && { ...agreed, inDoubt: answer === 'skip' ? 'skip' : 'repeat' };
}

/** Asks until nothing is left to say of the files, or the user goes on regardless. Gives undefined if they back out. */
export async function askAboutFiles(
  of: NotebookRef,
  notices: () => Promise<FileNotice[]>
): Promise<'settled' | 'confirmed' | undefined> {
  for (;;) {
    const files = await notices();
    if (files.length === 0) return 'settled';
    const answer = await ask({ files, of });
    if (answer !== 'again') return answer && 'confirmed';
  }
}

/** `go` is to restart, and `skip` to go on without the edits, or in spite of the later write. */
export function askAboutObstacle({ cause, restart, superseded }: Obstacle): ReturnType<typeof ask> {
  const answers: Choice['answers'] = [['skip', message(superseded ? 'resume.anyway' : 'pause.withoutEdits')]];
  if (restart) answers.push(['go', restart.action]);
  if (superseded) return ask({ title: message('page.resume'), says: [cause], laterRun: superseded.run, answers });
  const says = restart && !restart.inPlace ? [cause, message('pause.startAgainText')] : [cause];
  return ask({ title: message('pause.title'), says, answers, risky: !restart });
}
