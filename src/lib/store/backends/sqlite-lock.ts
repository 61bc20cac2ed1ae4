import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import type { Release } from './storage';

export const READ_PATIENCE_MS = 30_000;

const EXCLUSIVELY = 'PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE';

export type SqliteConnection = Database.Database;

/** Polls, because SQLite's own waiting would stop the thread. */
export async function whenFree(database: SqliteConnection, sql: string): Promise<void> {
  while (!attempt(database, sql)) await pause();
}

/** False if another connection is in the way. */
export function attempt(database: SqliteConnection, sql: string): boolean {
  requireOpen(database);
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

/** libsql ends the whole process when a closed connection is used. */
export function requireOpen(database: SqliteConnection): void {
  if (!database.open) throw new Error('The database is closed');
}

export function rollBack(database: SqliteConnection): void {
  if (database.open && database.inTransaction) database.exec('ROLLBACK');
}

/**
 * Claims on a workspace file. Each is an empty database beside it, held exclusively: a lock that dies with its
 * process. Only the exclusive holder of such a file removes it.
 */
export class LockFiles {
  constructor(readonly file: string) {}

  async claim(name: string): Promise<Release> {
    for (;;) {
      const release = hold(this.#path(name));
      if (release) return release;
      await pause();
    }
  }

  /** One who only asks `isClaimed` is in the way for a moment, and is waited for. */
  async tryClaim(name: string): Promise<Release | undefined> {
    for (;;) {
      const release = hold(this.#path(name));
      if (release || this.isClaimed(name)) return release;
      await pause();
    }
  }

  /** Asks by reading, so that two who ask at once do not take each other for the holder. */
  isClaimed(name: string): boolean {
    const path = this.#path(name);
    if (!existsSync(path)) return false;
    const lock = new Database(path);
    try {
      return !attempt(lock, 'PRAGMA schema_version');
    } finally {
      lock.close();
    }
  }

  /** Removes what killed processes left behind. */
  sweep(): void {
    const folder = dirname(this.file);
    try {
      for (const entry of readdirSync(folder)) {
        if (!entry.startsWith(`${basename(this.file)}-claim-`)) continue;
        const path = join(folder, entry);
        const found = statSync(path, { throwIfNoEntry: false });
        if (found?.isFile() && found.size === 0) hold(path)?.();
      }
    } catch {
      // Another user's leftover claims nothing, so it may stay.
    }
  }

  #path(name: string): string {
    return `${this.file}-claim-${name}`;
  }
}

function hold(path: string): Release | undefined {
  const inode = (): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
  const lock = new Database(path);
  const opened = inode();
  const close = (): void => {
    rollBack(lock);
    lock.close();
  };
  // Its last holder may have removed the file since it was opened here, and a lock on it then stops nobody.
  const current = (): boolean => opened !== undefined && inode() === opened;
  let held = false;
  try {
    held = attempt(lock, EXCLUSIVELY) && current();
  } catch (error) {
    if (current()) throw error;
  } finally {
    if (!held) close();
  }
  if (!held) return undefined;
  return () => {
    if (!lock.open) return;
    // Windows removes no open file, so there it goes afterwards.
    const removed = remove(path);
    close();
    if (!removed) remove(path);
  };
}

function remove(path: string): boolean {
  try {
    rmSync(path, { force: true });
    return true;
  } catch {
    return false;
  }
}

const pause = (): Promise<void> => sleep(1 + Math.random() * 4);
