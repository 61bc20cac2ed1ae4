import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { temporaryFolder } from '../../support/folders';
import { failureOf } from '../../support/harness';
import { writeRecords } from '../../support/storages';

test.each(['\n', 'code,rate\n', 'USD,99.1\n'.repeat(1000)])('a file of text is refused and kept (%#)', async (text) => {
  const path = temporaryFolder({ file: text }).path('file');
  expect(await failureOf(() => openSqliteStorage(path))).toBe(
    `${path} cannot be opened as a workspace: file is not a database`
  );
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test.each(['CREATE TABLE records (key, value)', 'PRAGMA application_id = 7'])(
  'another program’s database is refused and kept: %s',
  async (sql) => {
    const path = temporaryFolder().path('other.db');
    const database = new Database(path);
    database.exec(sql);
    database.close();
    const before = readFileSync(path);
    expect(await failureOf(() => openSqliteStorage(path))).toBe(
      `${path} is a database, but not a Loadbook workspace. It was left as it is; name another file.`
    );
    expect(readFileSync(path).equals(before)).toBe(true);
  }
);

test('a folder, and a file in a missing folder, are refused in plain words', async () => {
  const { root, path } = temporaryFolder();
  expect(await failureOf(() => openSqliteStorage(root))).toBe(
    `${root} cannot be opened as a workspace: it is not a file.`
  );
  expect(await failureOf(() => openSqliteStorage(path('no/a.db')))).toBe(
    `${path('no/a.db')} cannot be opened as a workspace: its folder does not exist.`
  );
});

test('after closing, a copy of the one file holds everything', async () => {
  const { path } = temporaryFolder();
  const storage = await openSqliteStorage(path('a.db'));
  await writeRecords(storage, [['a', '1']]);
  storage.close();
  copyFileSync(path('a.db'), path('b.db'));
  const copy = await openSqliteStorage(path('b.db'));
  expect(await copy.read(['a'])).toEqual(['1']);
  copy.close();
});

test('a write without the lock is refused whole', async () => {
  const storage = await openSqliteStorage();
  await expect(storage.write(new Map([['a', '1']]))).rejects.toThrow('A write needs a write lock of its own');
  expect(await storage.read(['a'])).toEqual([undefined]);
});

test('opening removes the claim files of dead runs, and keeps live ones and other files', async () => {
  const { path, list } = temporaryFolder({ 'a.db-claim-notes': 'mine' });
  const claims = () => list().filter((name) => name.includes('claim'));
  const first = await openSqliteStorage(path('a.db'));
  const release = await first.claim('live');
  writeFileSync(path('a.db-claim-dead'), '');
  expect(await first.isClaimed('dead')).toBe(false);
  symlinkSync(path('a.db'), path('link.db'));
  const second = await openSqliteStorage(path('link.db'));
  expect([claims(), await second.isClaimed('live')]).toEqual([['a.db-claim-live', 'a.db-claim-notes'], true]);
  release();
  expect(claims()).toEqual(['a.db-claim-notes']);
  first.close();
  second.close();
});

test('in memory too, a second claim waits for the first', async () => {
  const storage = await openSqliteStorage();
  const release = await storage.claim('run');
  const waiting = storage.claim('run');
  release();
  const next = await waiting;
  expect(await storage.isClaimed('run')).toBe(true);
  next();
  expect(await storage.isClaimed('run')).toBe(false);
});
