import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { memoryLocks, writeRecords } from '../../support/storages';
import { Catalog } from '$lib/store/backends/catalog';
import { failureOf } from '../../support/harness';

const entry = (id) => ({ id, name: id, sample: false, madeAt: 1 });
const open = () => Catalog.open(memoryLocks(), randomUUID());
const databases = async ({ prefix }) =>
  (await indexedDB.databases()).filter(({ name }) => name.startsWith(`${prefix}/`));

test('a workspace is listed only once it is filled, and a failure leaves no database', async () => {
  const catalog = await open();
  await catalog.add(entry('one'), async () => void expect(await catalog.list()).toEqual([]));
  await expect(catalog.add(entry('two'), () => Promise.reject(new Error('damaged')))).rejects.toThrow('damaged');
  expect(await catalog.list()).toEqual([entry('one')]);
  expect(await databases(catalog)).toHaveLength(1);
  expect(await catalog.connect('two')).toBeUndefined();
});

test('deleting closes every connection, and none makes the database again', async () => {
  const catalog = await open();
  await catalog.add(entry('one'), (storage) => writeRecords(storage, [['a', '1']]));
  const storage = await catalog.connect('one');
  await catalog.remove('one');
  expect(await failureOf(() => storage.read(['a']))).toContain('deleted');
  expect(await databases(catalog)).toEqual([]);
});

test('what a tab that died was filling is cleared at the next opening', async () => {
  const catalog = await open();
  await new Promise((begun) => void catalog.add(entry('half'), () => new Promise(() => begun(undefined))));
  await Catalog.open(catalog.locks, catalog.prefix);
  expect(await databases(catalog)).toHaveLength(1);
  await Catalog.open(memoryLocks(), catalog.prefix);
  expect(await databases(catalog)).toEqual([]);
});
