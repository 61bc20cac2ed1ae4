import { parseNotebook } from '$lib/notebook/notebook';
import { EXAMPLES } from '$lib/examples';
import { sampleTransport } from '$lib/examples/sample-service';
import { saveSchedule } from '$lib/services/schedules/schedules';
import { listSchedules } from '$lib/store/repositories/schedules';
import { runIfDue } from '$lib/services/schedules/running/run-if-due';
import { storeNotebook } from '$lib/store/repositories/notebooks';
import { findRuns } from '$lib/store/repositories/run-list';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { Workspace } from '$lib/store/workspace';
import { Pacer } from '$lib/io/http/pacer';
import { envelope } from '../../../support/bank';
import { tableRows } from '../../../support/harness';

export const RATES = EXAMPLES.get('cbr-rates');
export const DAILY = {
  name: 'Daily',
  notebook: 'EXCH_RATE_LOAD',
  active: true,
  when: { cron: '0 7 * * *', timeZone: 'Europe/Moscow' },
  parameters: { LOAD_FROM_DT: 'attr("LAST_COVERED")', LOAD_TO_DT: 'attr("DUE_DAY")' }
};

/**
 * A workspace with the rates notebook, at noon on 10 January 2025 in Moscow. `at('11T07:00')` sets the clock.
 * `bank.answer(day)` may give 'refuse' or 'empty', or wait.
 */
export async function openOffice(storage?) {
  let time = Date.parse('2025-01-10T12:00+03:00');
  const now = () => time;
  const workspace = await Workspace.open(storage ?? (await openSqliteStorage()), { sample: false, now });
  const store = (source) => storeNotebook(workspace, parseNotebook(source), source, 'update');
  await store(RATES);
  const sample = sampleTransport(now);
  const bank = { days: [], answer: undefined };
  const transport = {
    ...sample,
    async send(call, ...rest) {
      const day = /<On_date>(.{10})/.exec(Buffer.from(call.body).toString())[1].slice(8);
      bank.days.push(day);
      const answer = await bank.answer?.(day);
      const reply = await sample.send(call, ...rest);
      if (answer === 'refuse') return { ...reply, status: 403, bytes: new Uint8Array() };
      return answer === 'empty'
        ? { ...reply, bytes: new TextEncoder().encode(envelope('<Reply><ValuteData/></Reply>')) }
        : reply;
    }
  };
  const host = { transport, pacer: new Pacer({ now, sleep: () => new Promise(setImmediate) }) };
  return {
    workspace,
    bank,
    host,
    store,
    at: (moment) => void (time = Date.parse(`2025-01-${moment}+03:00`)),
    add: (settings = {}) => saveSchedule(workspace, { ...DAILY, ...settings }),
    runDue: (id, options = {}) =>
      runIfDue(workspace, id, { host, signal: new AbortController().signal, deliver: async () => {}, ...options }),
    schedule: async () => (await listSchedules(workspace))[0],
    days: async () =>
      [...new Set((await tableRows(workspace, 'CurrencyRate')).map((row) => row[2].slice(8)))].join(' '),
    async runs() {
      const runs = [];
      for await (const run of findRuns(workspace)) runs.unshift(run);
      return runs;
    }
  };
}
