import { realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Database from 'libsql';
import { message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import { Mutex } from './mutex';
import { attempt, LockFiles, READ_PATIENCE_MS, requireOpen, rollBack, whenFree, type Connection } from './sqlite-lock';
import { bounds, type Release, type Slice, type Storage } from './storage';

/** "Load" in ASCII. It tells a workspace from any other SQLite file. */
const APPLICATION_ID = 0x4c6f6164;

/** A workspace in a SQLite file, made if missing; with no path, in memory. */
export async function openSqliteStorage(path?: string): Promise<Storage> {
  const { database, locks } = await connect(path);
  const select = database.prepare('SELECT key, value FROM records WHERE key IN (SELECT value FROM json_each(?))').raw();
  const between = <Found>(columns: string): ((prefix: string, slice?: Slice) => Promise<Found[]>) => {
    const [forward, backward] = ['ASC', 'DESC'].map((order) =>
      database.prepare(`SELECT ${columns} FROM records WHERE key > ? AND key < ? ORDER BY key ${order} LIMIT ?`).raw()
    );
    return async (prefix, slice = {}) => {
      requireOpen(database);
      return (slice.reverse ? backward : forward).all(...bounds(prefix, slice), slice.limit ?? -1) as Found[];
    };
  };
  const keysBetween = between<[string]>('key');
  const put = database.prepare('INSERT OR REPLACE INTO records VALUES (?, ?)');
  const remove = database.prepare('DELETE FROM records WHERE key = ?');
  const writers = new Mutex();
  const claims = new Map<string, Promise<void>>();
  const claimInMemory = (name: string): Release => {
    let free: Release;
    claims.set(name, new Promise((released) => (free = released)));
    return onlyOnce(() => {
      claims.delete(name);
      free();
    });
  };

  return {
    async read(keys) {
      requireOpen(database);
      const found = new Map(select.all(JSON.stringify(keys)) as [string, string][]);
      return keys.map((key) => found.get(key));
    },
    range: between('key, value'),
    keys: async (prefix, slice) => (await keysBetween(prefix, slice)).flat(),
    async write(batch) {
      requireOpen(database);
      if (!database.inTransaction) throw new Error('A write needs a write lock of its own');
      try {
        for (const [key, value] of batch) void (value === null ? remove.run(key) : put.run(key, value));
        database.exec('COMMIT');
      } finally {
        rollBack(database);
      }
    },
    // The write lock is SQLite's own, so the system frees it when a process dies.
    async lockWrites() {
      const release = await writers.acquire();
      await whenFree(database, 'BEGIN IMMEDIATE').catch((error) => {
        release();
        throw error;
      });
      return onlyOnce(() => {
        try {
          rollBack(database);
        } finally {
          release();
        }
      });
    },
    async claim(name) {
      if (locks) return locks.claim(name);
      while (claims.has(name)) await claims.get(name);
      return claimInMemory(name);
    },
    async tryClaim(name) {
      if (locks) return locks.tryClaim(name);
      return claims.has(name) ? undefined : claimInMemory(name);
    },
    isClaimed: async (name) => locks?.isClaimed(name) ?? claims.has(name),
    close() {
      if (!database.open) return;
      rollBack(database);
      try {
        // The file alone is then the whole workspace, and can be copied.
        attempt(database, 'PRAGMA wal_checkpoint(TRUNCATE)');
      } catch {
        // On a full disk the commits stay in the log beside it, where the next opening finds them.
      }
      database.close();
    }
  };
}

async function connect(path: string | undefined): Promise<{ database: Connection; locks?: LockFiles }> {
  const name = path ?? ':memory:';
  let database: Connection | undefined;
  try {
    if (path !== undefined) checkPlace(path);
    // libsql would take a name such as libsql://host for a server.
    database = new Database(path === undefined ? name : resolve(path));
    database.exec(`PRAGMA busy_timeout = ${READ_PATIENCE_MS}`);
    const query = 'SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id';
    const [[id, tables]] = database.prepare(query).raw().all() as [number, number][];
    if (id !== APPLICATION_ID && (id !== 0 || tables > 0)) fail('store.foreign', { name });
    await whenFree(database, 'PRAGMA journal_mode = WAL');
    database.exec('PRAGMA synchronous = FULL');
    if (tables === 0) {
      await whenFree(database, 'BEGIN IMMEDIATE');
      database.exec(`PRAGMA application_id = ${APPLICATION_ID};
        CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value TEXT NOT NULL); COMMIT`);
    }
    const locks = path === undefined ? undefined : new LockFiles(realpathSync(path));
    locks?.sweep();
    return { database, locks };
  } catch (error) {
    database?.close();
    if (error instanceof LoadbookError) throw error;
    return fail('store.cannotOpen', { name, detail: (error as Error).message });
  }
}

function checkPlace(name: string): void {
  const found = statSync(resolve(name), { throwIfNoEntry: false });
  if (!found && !statSync(dirname(resolve(name)), { throwIfNoEntry: false }))
    fail('store.cannotOpen', { name, detail: message('store.noFolder') });
  if (found && !found.isFile()) fail('store.cannotOpen', { name, detail: message('store.notFile') });
  // SQLite takes a file of one byte for an empty one, and would write over it.
  if (found?.size === 1) fail('store.cannotOpen', { name, detail: 'file is not a database' });
}

/** A second release would end the turn of whoever came next. */
function onlyOnce(release: Release): Release {
  let released = false;
  return () => {
    if (released) return;
    released = true;
    release();
  };
}
