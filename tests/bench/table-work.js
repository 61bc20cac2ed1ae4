// The engine's work on a large table, each part timed from its start to its last commit. It runs in a Web Worker.
import { parseNotebook } from '$lib/notebook/notebook';
import { exportChunks } from '$lib/table/view/export';
import { select } from '$lib/table/view/query';
import { execute } from '$lib/services/runs/execute';
import { tableDataset } from '$lib/store/pages/table-dataset';
import { Batch } from '$lib/table/batch';
import { storeNotebook } from '$lib/store/repositories/notebooks';
import { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import { systemClock } from '$lib/core/time/clock';
import { Pacer } from '$lib/io/http/pacer';

const CURRENCIES = 250;
const CALENDAR = { today: '2025-01-01', timeZone: 'UTC' };

const source = `
format: 1
id: BENCH
cells:
  - { id: file, kind: file }
  - { id: rows, kind: extract, format: csv, fields: { code: text, day: date, rate: decimal } }
  - id: known
    kind: transform
    steps:
      - { kind: lookup, field: currency, table: Currency, match: { code: code } }
      - { kind: formula, field: base, value: 'dict("Currency", "RUB")' }
  - id: save
    kind: save
    table: CurrencyRate
    map: { currency: currency, base: base, start_date: day, end_date: day, effective_date: day, rate: rate, quoted: rate, nominal: 1 }
`;

/** What the save cell gets. */
const columns = [
  { name: 'code', type: 'text' },
  { name: 'day', type: 'date' },
  { name: 'rate', type: 'decimal' },
  { name: 'currency', type: 'reference', to: 'Currency' },
  { name: 'base', type: 'reference', to: 'Currency' }
];

/** Rates number `from` to `to`: each day has all the currencies. */
export function rates(from, to) {
  let day;
  return Array.from({ length: to - from }, (_, index) => {
    const [at, currency] = [from + index, (from + index) % CURRENCIES];
    if (currency === 0 || index === 0)
      day = new Date(Date.UTC(2010, 0, 1 + Math.floor(at / CURRENCIES))).toISOString().slice(0, 10);
    return [`C${currency}`, day, String((1 + ((at * 7919) % 999_983)) / 10_000), currency + 4, 1];
  });
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function prepared(storage) {
  const workspace = await Workspace.open(storage, { sample: false, now: systemClock.now });
  await storeNotebook(workspace, parseNotebook(source), source, 'update');
  await workspace.open(['CurrencyRate']);
  const inserts = Array.from({ length: CURRENCIES }, (_, at) => [`C${at}`, null, null, null]);
  if (workspace.table('Currency').lastId < CURRENCIES)
    await new Writer(workspace, 'setup').once((group) => group.apply({ table: 'Currency', inserts, updates: [] }));
  return workspace;
}

/** Gives the run's time, once its counts are the expected ones. */
async function run(workspace, expected, more) {
  let record;
  const settings = { source, entries: {}, trigger: 'cli', files: new Map(), pacer: new Pacer(systemClock) };
  const ms = await timed(async () => {
    record = await execute(workspace, { ...settings, signal: new AbortController().signal, ...more });
  });
  const { saved } = record.cells.save ?? {};
  if (record.status !== 'succeeded' || Object.entries(expected).some(([outcome, count]) => saved[outcome] !== count))
    throw new Error(`The run gave ${JSON.stringify(record.error ?? saved)}, not ${JSON.stringify(expected)}`);
  return ms;
}

const save = (workspace, rows, expected = { new: rows.length }) =>
  run(workspace, expected, { start: { cell: 'save', outputs: { known: { rows: Batch.fromRows(columns, rows) } } } });

/** The median time of adding each of these days, after the first. */
async function addDays(workspace, firstRow) {
  const times = [];
  for (let day = 0; day < 10; day++)
    times.push(await save(workspace, rates(firstRow + day * CURRENCIES, firstRow + (day + 1) * CURRENCIES)));
  return { first: times[0], later: times.slice(1).sort((a, b) => a - b)[4] };
}

/** Each takes an open storage. They give milliseconds. */
export const WORK = {
  save: async (storage, count) => save(await prepared(storage), rates(0, count)),

  addDays: async (storage, count) => addDays(await prepared(storage), count),

  /** Loads a CSV file, saves the same keys with a tenth of the rates changed, then sorts and exports the table. */
  async scale(storage, count) {
    const workspace = await prepared(storage);
    const lines = rates(0, count).map((row) => row.slice(0, 3).join());
    const bytes = new TextEncoder().encode(`code,day,rate\n${lines.splice(0).join('\n')}`);
    const load = await run(workspace, { new: count }, { files: new Map([['file', [{ name: 'rates.csv', bytes }]]]) });
    const revised = rates(0, count).map((row, at) => (at % 10 === 0 ? row.with(2, `1${row[2]}`) : row));
    const upsert = await save(workspace, revised, { changed: count / 10, unchanged: count - count / 10 });

    const dataset = await tableDataset(workspace, 'CurrencyRate');
    let selection;
    const sort = await timed(async () => (selection = await select(dataset, { sort: [{ field: 'rate' }] }, CALENDAR)));
    const progress = { done: 0, total: 0 };
    const parts = [];
    const exported = await timed(async () => {
      for await (const chunk of exportChunks(selection, { format: 'standard', headings: 'ids' }, '', progress))
        parts.push(new Blob([chunk]));
    });
    if (progress.done !== count) throw new Error(`${progress.done} of ${count} rows were exported`);
    return { load, upsert, sort, export: exported };
  }
};
