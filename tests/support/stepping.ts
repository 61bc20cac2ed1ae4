import { parseNotebook } from '$lib/notebook/notebook';
import { message } from '$lib/messages/message';
import { formatMessage } from '$lib/messages/wording';
import { PreviewSession } from '$lib/services/editor/preview-session';
import { bundled } from '$lib/services/notebooks/bundle';
import { LiveRun } from '$lib/services/runs/live-run';
import { storeNotebook } from '$lib/store/repositories/notebooks';
import { newWorkspace, resumeNotebook, runNotebook } from './harness';

/**
 * Starts a run as the editor does, or resumes one, and gives it at its first pause or its end. Assign to `source` to edit
 * the notebook. Each way of going on resolves at the next pause or the end, with the words of what kept it paused, if any.
 */
export async function stepThrough(source, { breakpoints = [], step = false, workspace = undefined, ...rest } = {}) {
  const { resume, files = {}, onLive, ...options } = rest as Record<string, never>;
  workspace ??= await newWorkspace();
  const notebook = parseNotebook(source);
  await storeNotebook(workspace, notebook, source, 'update');
  const bench = new PreviewSession(workspace, notebook.id);
  const choose = (cell, text) =>
    bench.provide(cell, `${cell}.xml`, { bytes: new Uint8Array(Buffer.from(text)) }, message('cell.end'));
  for (const [cell, text] of Object.entries(files)) await choose(cell, text);

  let paused;
  const nextPause = () => new Promise((resolve) => (paused = resolve));
  const live = (bench.live = new LiveRun(workspace, { step, breakpoints }, () => paused()));
  onLive?.(live);
  const controller = new AbortController();
  const settings = { ...options, ...live.hooks, files, signal: controller.signal };
  const first = nextPause();
  const ended = resume
    ? resumeNotebook(workspace, resume, settings)
    : runNotebook(await bundled(workspace, source), { workspace, ...settings });

  async function leave(how) {
    const pause = nextPause();
    const obstacle = await how({ source: run.source, files: await bench.files() });
    if (!obstacle) return void (await Promise.race([pause, ended]));
    return [obstacle.cause, obstacle.restart?.action]
      .flatMap((words) => (words ? formatMessage(words, 'en') : []))
      .join(' | ');
  }
  const run = {
    ...{ source, workspace, live, ended, choose },
    at: () => live.stepper.pausedAt,
    /** The cell that a step would run, after a restart if that is needed. */
    next: async () => (await bench.preview(run.source, {})).pause.state.frames.at(-1).cell,
    step: () => leave((shown) => live.proceed({ step: true, breakpoints: [] }, shown)),
    runTo: (...cells) => leave((shown) => live.proceed({ step: false, breakpoints: cells }, shown)),
    restart: () => leave((shown) => live.restart(shown)),
    withoutEdits: () => leave(() => live.proceed({ step: false, breakpoints: [] })),
    look: async () => Object.fromEntries((await bench.preview(run.source, {})).cells),
    cancel: () => (controller.abort(), ended)
  };
  await Promise.race([first, ended]);
  return run;
}
