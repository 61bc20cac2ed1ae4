import Dexie from 'dexie';
import { openDexieStorage } from '$lib/store/backends/dexie-storage';
import { rates, timed, WORK } from './table-work.js';

/** A record for each row, with the key that an upsert would need, in one durable transaction. */
async function bulkPut(name, count) {
  const database = new Dexie(name, { chromeTransactionDurability: 'strict' });
  database.version(1).stores({ rates: '++id, &[currency+base+start_date]' });
  await database.open();
  const records = rates(0, count).map(([, day, rate, currency, base]) => {
    return { currency, base, start_date: day, end_date: day, effective_date: day, rate, quoted: rate, nominal: '1' };
  });
  const ms = await timed(() => database.rates.bulkPut(records));
  if ((await database.rates.count()) !== count) throw new Error('Dexie did not keep every row');
  return ms;
}

onmessage = async ({ data: { work, name, count } }) => {
  try {
    if (work === 'bulkPut') postMessage({ result: await bulkPut(name, count) });
    else postMessage({ result: await WORK[work](await openDexieStorage(name, navigator.locks), count) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
