import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { GivenFile } from '$lib/engine/cell';
import { kindOf, type Cell } from '$lib/engine/cells';
import { notebookText, parseNotebook, type Notebook } from '$lib/engine/notebook';
import { describeParameters } from '$lib/engine/run-log';
import type { LogEntry, RunRecord } from '$lib/engine/run-record';
import type { Runner } from '$lib/engine/runner';
import { EXAMPLES } from '$lib/examples';
import { STANDARD_CSV, writeCsv } from '$lib/formats/csv';
import { message, type Message } from '$lib/messages/message';
import { fail, inField } from '$lib/model/error';
import { execute } from '$lib/store/execute';
import { listTable, shownRows } from '$lib/store/listing';
import { storeNotebook } from '$lib/store/notebooks';
import { openSqliteStorage } from '$lib/store/sqlite-storage';
import { Workspace } from '$lib/store/workspace';
import { systemClock } from '$lib/transport/clock';
import { readBytes } from './files';
import { commandHost, HOST_OPTIONS } from './host';
import { pairs, readArguments } from './options';
import { tell } from './terminal';

/** `loadbook run`. Gives whether the run succeeded; only then is anything printed on standard output. */
export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = readArguments({
    args,
    allowPositionals: true,
    options: {
      set: { type: 'string', multiple: true },
      file: { type: 'string', multiple: true },
      ...HOST_OPTIONS,
      workspace: { type: 'string' },
      sample: { type: 'boolean', default: false },
      export: { type: 'string' },
      print: { type: 'string' }
    }
  });
  const examples = [...EXAMPLES.keys()].join(', ');
  if (positionals.length !== 1 || positionals[0] === '') fail('cli.oneNotebook', { examples });
  if (values.export !== undefined && values.print !== undefined) fail('cli.exportOrPrint');
  const [name] = positionals;
  if (!EXAMPLES.has(name) && !existsSync(name)) fail('cli.noNotebook', { name, examples });
  const source = EXAMPLES.get(name) ?? notebookText(await readBytes(name));
  const notebook = inField(name, () => parseNotebook(source));
  if (values.print !== undefined)
    requireCell(notebook, '--print', values.print, (cell) => kindOf(cell).gives !== undefined);
  const entries = Object.fromEntries(pairs('--set', 'NAME=VALUE', values.set));
  const files = await readFiles(notebook, values.file);
  const host = commandHost(values);

  const storage = await openSqliteStorage(values.workspace);
  try {
    const workspace = await Workspace.open(storage, { sample: values.sample, now: systemClock.now });
    const { sample } = workspace.head;
    if (values.sample && !sample) fail('cli.notSample', { path: values.workspace ?? '' });
    if (sample) tell(message('cli.sample'));
    if (values.export !== undefined) workspace.types.with(notebook.types).table(values.export);
    await storeNotebook(workspace, notebook, source, 'update');

    let runner: Runner | undefined;
    const { signal, restore } = interruption();
    const record = await execute(workspace, {
      source,
      entries,
      files,
      trigger: 'cli',
      ...host.of(workspace),
      signal,
      onLog: (entry) => tellEntry(notebook, entry),
      onStart: (started) => (runner = started)
    }).finally(restore);
    tellOutcome(notebook, record);
    if (record.status !== 'succeeded') return false;
    if (values.export !== undefined) {
      const listing = await listTable(workspace, values.export);
      await print(writeCsv(listing.type.attributes, listing.rows(), STANDARD_CSV));
    } else if (values.print !== undefined) {
      const output = runner?.traces.get(values.print)?.output ?? fail('cli.neverRan', { id: values.print });
      await print(
        'bytes' in output
          ? [output.bytes]
          : writeCsv(output.columns, shownRows(workspace, output.columns, output.rows), STANDARD_CSV)
      );
    }
    return true;
  } finally {
    storage.close();
    await host.close();
  }
}

async function readFiles(notebook: Notebook, options: string[] | undefined): Promise<Map<string, GivenFile>> {
  const files = new Map<string, GivenFile>();
  for (const [id, path] of pairs('--file', 'CELL=PATH', options)) {
    requireCell(notebook, '--file', id, ({ kind }) => kind === 'file');
    files.set(id, { name: basename(path), bytes: await readBytes(path) });
  }
  return files;
}

function requireCell({ cells }: Notebook, option: string, id: string, fits: (cell: Cell) => boolean): void {
  const known = cells.filter(fits).map((cell) => cell.id);
  if (!known.includes(id)) fail('cli.noCell', { option, id, known: known.join(', ') || '—' });
}

/** The first signal cancels the run, which commits its finished saves. Any later one ends the process. */
function interruption(): { signal: AbortSignal; restore(): void } {
  const controller = new AbortController();
  const restore = (): void => void process.off('SIGINT', cancel).off('SIGTERM', cancel);
  const cancel = (): void => {
    restore();
    controller.abort();
  };
  process.on('SIGINT', cancel).on('SIGTERM', cancel);
  return { signal: controller.signal, restore };
}

function tellEntry(notebook: Notebook, { level, cell, message: entry }: LogEntry): void {
  if (level === 'warning') tell(message('cli.warning', { cause: inCell(notebook, cell, entry) }));
  else if (level !== 'errors') tell(cell ? message('at.field', { field: cell, cause: entry }) : entry);
}

function tellOutcome(notebook: Notebook, { cells, error }: RunRecord): void {
  for (const [cell, { saved }] of Object.entries(cells)) {
    if (saved) tell(message('cli.total', { cell, counts: message('log.saved', { ...saved }) }));
  }
  if (!error) return;
  tell(message('cli.error', { cause: inCell(notebook, error.cell, error.message) }));
  if (Object.keys(error.parameters).length > 0) tell(`  ${describeParameters(error.parameters)}`);
}

function inCell({ cells }: Notebook, id: string | undefined, cause: Message): Message {
  return id ? message('at.cell', { id, name: cells.find((cell) => cell.id === id)?.name ?? id, cause }) : cause;
}

/** A reader that stops early, as `head` does, is no failure. */
async function print(chunks: Iterable<string | Uint8Array>): Promise<void> {
  await pipeline(chunks, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}
