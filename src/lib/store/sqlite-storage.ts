import { existsSync, realpathSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { fail, LoadbookError } from '$lib/model/error';
import { Mutex } from './mutex';
import { prefixEnd, type Release, type Storage } from './storage';

/** "Load" in ASCII. It tells a workspace from any other SQLite file. */
const APPLICATION_ID = 0x4c6f6164;
const READ_PATIENCE_MS = 30_000;

type Connection = Database.Database;

/** A workspace in a SQLite file, made if missing; with no path, in memory. */
export async function openSqliteStorage(path?: string): Promise<Storage> {
  const database = await connect(path);
  const file = path && realpathSync(path);
  const select = database.prepare('SELECT key, value FROM records WHERE key IN (SELECT value FROM json_each(?))').raw();
  const between = database.prepare('SELECT key, value FROM records WHERE key >= ? AND key < ? ORDER BY key').raw();
  const put = database.prepare('INSERT OR REPLACE INTO records VALUES (?, ?)');
  const remove = database.prepare('DELETE FROM records WHERE key = ?');
  const writers = new Mutex();
  const claimed = new Set<string>();

  return {
    async read(keys) {
      const found = new Map(select.all(JSON.stringify(keys)) as [string, string][]);
      return keys.map((key) => found.get(key));
    },
    range: async (prefix) => between.all(prefix, prefixEnd(prefix)) as [string, string][],
    async write(batch) {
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
      return () => {
        rollBack(database);
        release();
      };
    },
    async claim(name) {
      const release = file ? lockFile(`${file}-${name}`) : undefined;
      claimed.add(name);
      return () => {
        claimed.delete(name);
        release?.();
      };
    },
    async isClaimed(name) {
      if (claimed.has(name) || !file || !existsSync(`${file}-${name}`)) return claimed.has(name);
      const release = lockFile(`${file}-${name}`);
      release?.();
      return !release;
    },
    close() {
      // The file alone is then the whole workspace, and can be copied.
      rollBack(database);
      attempt(database, 'PRAGMA wal_checkpoint(TRUNCATE)');
      database.close();
    }
  };
}

async function connect(path: string | undefined): Promise<Connection> {
  const name = path ?? ':memory:';
  try {
    // libsql would take a name such as libsql://host for a server.
    const database = new Database(path === undefined ? name : resolve(path));
    database.exec(`PRAGMA busy_timeout = ${READ_PATIENCE_MS}`);
    const query = 'SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id';
    const [id, tables] = database.prepare(query).raw().get() as [number, number];
    if (id !== APPLICATION_ID && tables > 0) fail('store.foreign', { name });
    await whenFree(database, 'PRAGMA journal_mode = WAL');
    database.exec('PRAGMA synchronous = FULL');
    if (tables === 0) {
      await whenFree(database, 'BEGIN IMMEDIATE');
      database.exec(`PRAGMA application_id = ${APPLICATION_ID};
        CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value TEXT NOT NULL); COMMIT`);
    }
    return database;
  } catch (error) {
    if (error instanceof LoadbookError) throw error;
    return fail('store.cannotOpen', { name, detail: (error as Error).message });
  }
}

/** An empty database held exclusively is a lock that dies with its process. Undefined if another holds it. */
function lockFile(path: string): Release | undefined {
  const lock = new Database(path);
  if (!attempt(lock, 'PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE')) return void lock.close();
  return () => {
    rollBack(lock);
    lock.close();
    rmSync(path, { force: true });
  };
}

/** Polls, because SQLite's own waiting would stop the thread. */
async function whenFree(database: Connection, sql: string): Promise<void> {
  while (!attempt(database, sql)) await sleep(1 + Math.random() * 4);
}

function attempt(database: Connection, sql: string): boolean {
  database.exec('PRAGMA busy_timeout = 0');
  try {
    database.exec(sql);
    return true;
  } catch (error) {
    if (/^SQLITE_BUSY/.test((error as { code?: string }).code ?? '')) return false;
    throw error;
  } finally {
    database.exec(`PRAGMA busy_timeout = ${READ_PATIENCE_MS}`);
  }
}

function rollBack(database: Connection): void {
  if (database.inTransaction) database.exec('ROLLBACK');
}
