import Dexie from 'dexie';
import { fail } from '$lib/model/error';
import { prefixEnd, type Release, type Storage } from './storage';

/** A workspace in IndexedDB. The schema is fixed: a user's table never changes it. */
export async function openDexieStorage(name: string, locks: LockManager): Promise<Storage> {
  const database = new Dexie(name, { chromeTransactionDurability: 'strict', cache: 'disabled' });
  database.version(1).stores({ records: 'key' });
  await database.open().catch((error) => fail('store.cannotOpen', { name, detail: String(error) }));
  const records = database.table<{ key: string; value: string }, string>('records');
  const hold = (lock: string): Promise<Release> =>
    new Promise((granted, failed) => {
      locks.request(`${name}/${lock}`, () => new Promise<void>((release) => granted(release))).catch(failed);
    });

  return {
    read: async (keys) => (await records.bulkGet([...keys])).map((record) => record?.value),
    range: async (prefix) =>
      (await records.where('key').between(prefix, prefixEnd(prefix)).toArray()).map(({ key, value }) => [key, value]),
    write: (batch) =>
      database.transaction('rw', records, async () => {
        await records.bulkPut([...batch].flatMap(([key, value]) => (value === null ? [] : { key, value })));
        await records.bulkDelete([...batch.keys()].filter((key) => batch.get(key) === null));
      }),
    lockWrites: () => hold('write'),
    claim: hold,
    isClaimed: async (lock) => Boolean((await locks.query()).held?.some((held) => held.name === `${name}/${lock}`)),
    close: () => database.close()
  };
}
