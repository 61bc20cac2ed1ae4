import { describe, expect, test } from 'vitest';
import { scan } from '$lib/store/backends/storage';
import { BACK_ENDS, writeRecords } from '../../support/storages';

describe.each(BACK_ENDS)('$name', ({ create }) => {
  const write = (storage, records) => writeRecords(storage, Object.entries(records));

  test('a read gives values in the order asked, and undefined for a missing key', async () => {
    const storage = await create()();
    await write(storage, { a: '1', 'б/"': '"Ёж 🦔"', empty: '' });
    expect(await storage.read(['б/"', 'none', 'a', 'a', 'empty'])).toEqual(['"Ёж 🦔"', undefined, '1', '1', '']);
    expect(await storage.read([])).toEqual([]);
  });

  test('bytes are kept as they are, beside text', async () => {
    const storage = await create()();
    await write(storage, { 'a/1': Uint8Array.of(9, 0, 255, 128).subarray(1), 'a/2': '1' });
    const [bytes, text] = await storage.read(['a/1', 'a/2']);
    expect([[...bytes], text]).toEqual([[0, 255, 128], '1']);
    expect(await storage.range('a/', { limit: 1 })).toEqual([['a/1', bytes]]);
  });

  test('a range holds the keys under its prefix, in order, and none of its neighbours', async () => {
    const storage = await create()();
    await write(storage, { 'log/b': '2', 'log/я': '3', 'log/a': '1', log: 'x', log0: 'x', 'log-/a': 'x' });
    expect(await storage.range('log/')).toEqual(Object.entries({ 'log/a': '1', 'log/b': '2', 'log/я': '3' }));
  });

  test('a write replaces and deletes, and outlives the connection', async () => {
    const open = create();
    const storage = await open();
    await write(storage, { a: '1', b: '2' });
    await write(storage, { a: '3', b: null, never: null });
    storage.close();
    expect(await (await open()).read(['a', 'b'])).toEqual(['3', undefined]);
  });

  test('a batch that fails midway leaves nothing, and the next one works', async () => {
    const storage = await create()();
    await write(storage, { a: '1' });
    const broken = new Map([['a', '2']]);
    broken[Symbol.iterator] = function* () {
      yield ['a', '2'];
      throw new Error('broken');
    };
    const release = await storage.lockWrites();
    await expect(storage.write(broken)).rejects.toThrow('broken');
    release();
    await write(storage, { b: '2' });
    expect(await storage.read(['a', 'b'])).toEqual(['1', '2']);
  });

  test('the write lock lets one in at a time, across connections and within one', async () => {
    const open = create();
    const [a, b] = [await open(), await open()];
    const increment = async (storage) => {
      const release = await storage.lockWrites();
      const [count = '0'] = await storage.read(['count']);
      await new Promise(setImmediate);
      await storage.write(new Map([['count', String(Number(count) + 1)]]));
      release();
    };
    await Promise.all([a, b, a, a, b, b, a, b].map(increment));
    expect(await a.read(['count'])).toEqual(['8']);
  });

  test('releasing the write lock twice does not disturb its next holder', async () => {
    const storage = await create()();
    const first = await storage.lockWrites();
    first();
    const second = await storage.lockWrites();
    first();
    await storage.write(new Map([['a', '1']]));
    second();
    expect(await storage.read(['a'])).toEqual(['1']);
  });

  test('reading does not wait for the write lock', async () => {
    const open = create();
    const [writer, reader] = [await open(), await open()];
    await write(writer, { a: '1' });
    const release = await writer.lockWrites();
    expect(await reader.read(['a'])).toEqual(['1']);
    release();
  });

  test('a claim shows to every connection until it is released, and a second claim waits for it', async () => {
    const open = create();
    const [a, b] = [await open(), await open()];
    const release = await a.claim('run');
    const order = [];
    const waiting = b.claim('run').finally(() => order.push('granted'));
    expect([await a.isClaimed('run'), await b.isClaimed('run'), await b.isClaimed('x')]).toEqual([true, true, false]);
    order.push('released');
    release();
    const next = await waiting;
    release();
    expect(await a.isClaimed('run')).toBe(true);
    next();
    expect([await a.isClaimed('run'), order]).toEqual([false, ['released', 'granted']]);
  });

  test('once it is closed, it refuses to be used, and a late release is harmless', async () => {
    const storage = await create()();
    const release = await storage.lockWrites();
    storage.close();
    await expect(storage.write(new Map([['a', '1']]))).rejects.toThrow(/closed|store.gone/);
    release();
    await expect(storage.read(['a'])).rejects.toThrow(/closed|store.gone/);
  });
});

describe.each(BACK_ENDS)('$name in parts', ({ create }) => {
  test('a range is read in slices, either way, with or without values', async () => {
    const storage = await create()();
    await writeRecords(
      storage,
      ['a/1', 'a/2', 'a/3', 'a/4', 'b/1', 'head'].map((key) => [key, `"${key}"`])
    );
    expect(await storage.range('a/', { after: 'a/1', limit: 1 })).toEqual([['a/2', '"a/2"']]);
    expect(await storage.keys('a/', { before: 'a/4', reverse: true, limit: 2 })).toEqual(['a/3', 'a/2']);
    expect(await storage.keys('', { after: 'a/4' })).toEqual(['b/1', 'head']);
    const seen = [];
    for await (const [key] of scan(storage, 'a/', { limit: 2, reverse: true })) seen.push(key);
    expect(seen).toEqual(['a/4', 'a/3', 'a/2', 'a/1']);
  });

  test('a claim that is only tried is refused while another holds it', async () => {
    const connect = create();
    const [one, other] = [await connect(), await connect()];
    const release = await one.tryClaim('job');
    expect(await other.tryClaim('job')).toBeUndefined();
    release();
    await new Promise(setImmediate);
    const again = await other.tryClaim('job');
    expect(await one.isClaimed('job')).toBe(true);
    again();
  });
});
