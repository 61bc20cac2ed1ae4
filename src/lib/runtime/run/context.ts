import { message, type Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { timeText, withTimes } from '$lib/core/time/zone-text';
import type { CellContext, Rows } from '$lib/cells/cell';
import { kindOf } from '$lib/cells';
import { unknownParameters } from '$lib/cells/each/turn';
import { describeParameters } from './log';
import type { RunSettings } from './options';
import type { CellExecution } from './cell-execution';
import { hasProperty } from '$lib/core/error-codes';

const NO_CONTENT = { bytes: new Uint8Array() };

/** A status from 400 to 499 says that the service refused the call. */
function isHarmless(reason: Message): boolean {
  const { code, values } = reason;
  return code === 'call.status' ? Math.floor(Number(values?.status) / 100) === 4 : hasProperty(reason, 'harmless');
}

/** What one attempt at a cell is given. */
export function cellContext(
  stage: CellExecution,
  settings: RunSettings,
  yieldToEventLoop: () => Promise<void>
): CellContext {
  const { place, cell, input } = stage;
  const rows = input && 'rows' in input ? input : undefined;
  let calls = 0;
  return {
    rows: rows?.rows ?? [],
    content: input && 'bytes' in input ? input : NO_CONTENT,
    parameters: place.parameters,
    unknownParameters: unknownParameters(place.unknowns, place.parameters),
    file: settings.files.get(place.path + cell.id),
    inRun: true,
    hasSaved: (table, id) => stage.journal.store.hasSaved(table, id),
    transport: settings.transport,
    pacer: settings.pacer,
    signal: place.strand.signal,
    log: (level, entry) => stage.log(level, entry),
    warn: (warning) => stage.warn(warning),
    show: (shown) => Object.assign(stage.trace, shown),
    account: settings.onAccount && ((account) => settings.onAccount!(cell.id, account)),
    host: settings,
    rowsOf: (id) => (place.output(id) as Rows).rows,
    gapsOf: (id) => (id === undefined ? rows : (place.output(id) as Rows))?.gaps,
    outside: (what, write) => outside(stage, settings, calls++, what, write),
    yieldToEventLoop,
    onRetry: (notice) => stage.retried(notice),
    wait: (ms) => commitAndWait(stage, settings, ms)
  };
}

/** Commits first, so that the write lock is not held meanwhile. */
export async function commitAndWait(
  { journal, place }: CellExecution,
  { pacer: { clock } }: RunSettings,
  ms: number
): Promise<void> {
  const until = clock.now() + ms;
  await journal.store.flush();
  await clock.sleep(Math.min(ms, Math.max(0, until - clock.now())), place.strand.signal);
}

async function outside(
  stage: CellExecution,
  { dry }: RunSettings,
  index: number,
  what: Message,
  write: () => Promise<void>
): Promise<void> {
  const { place, cell, journal } = stage;
  const writes = kindOf(cell).effect === 'writes';
  const { underway, strand } = place;
  if (writes && (dry || index < (underway.sent ?? 0))) return;
  await strand.lead();
  strand.signal.throwIfAborted();
  const earlier = underway.intent;
  const mark = async (intent: Message | undefined, sent = underway.sent): Promise<void> => {
    Object.assign(underway, { intent, sent });
    await journal.checkpoint(place);
    await journal.store.flush();
  };
  await mark('repeatable' in cell && cell.repeatable ? undefined : intentOf(stage, what));
  try {
    await write();
  } catch (error) {
    if (error instanceof LoadbookError && isHarmless(error.reason)) await mark(earlier);
    throw error;
  }
  // A cell that reads made the call for its reply, so the intent stands until that is in a checkpoint.
  if (writes) await mark(undefined, index + 1);
}

/** Says enough of a call for a person to find it in the service's own records. */
function intentOf({ place, cell, journal }: CellExecution, what: Message): Message {
  const time = `${new Date(journal.now()).toISOString().slice(0, 19)}Z`;
  const facts = [time, describeParameters(place.shownParameters())].filter(Boolean).join(', ');
  const details = withTimes(facts, (datetime) => timeText(datetime, place.plan.notebook.timeZone));
  return message('run.intent', { what, name: cell.name ?? cell.id, details });
}
