import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { restoreBackup } from '$lib/store/backup/restore';
import { writeBackup } from '$lib/store/backup/write-backup';
import { listSchedules } from '$lib/store/repositories/schedules';
import { rowHistory } from '$lib/store/repositories/row-history';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { Writer } from '$lib/store/commits/writer';
import { failureOf, newWorkspace, NOW, tableRows } from '../../support/harness';
import { BACK_ENDS, writeRecords } from '../../support/storages';
import { openOffice } from '../services/schedules/office';

const FIXTURE = readFileSync(new URL('../../support/format-1.loadbook.gz', import.meta.url));

async function backupOf(workspace) {
  const chunks = [];
  await writeBackup(workspace, 'Курсы', new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return Buffer.concat(chunks);
}

const restored = async (bytes, storage?) =>
  restoreBackup(new Blob([bytes]).stream(), storage ?? (await openSqliteStorage()), () => NOW);

describe.each(BACK_ENDS)('$name', ({ create }) => {
  test('a restored workspace has every record but secrets, as a new replica with paused schedules', async () => {
    const { workspace, add, at, runDue } = await openOffice(await create()());
    const id = await add();
    at('12T07:00');
    await runDue(id);
    await new Writer(workspace, 'hand').once((group) => {
      for (const key of ['secret/service/bank', 'reply/A/b', 'reply/B/cell/1']) group.put(key, 'hunter2');
      for (let at = 0; at < 120; at++) group.put(`many/${at}`, `line\nbreak ${at}`);
    });
    const bytes = await backupOf(workspace);
    expect(gunzipSync(bytes).toString()).not.toContain('hunter2');

    const { heading, workspace: copy } = await restored(bytes, await create()());
    const same = async ({ storage }) =>
      (await storage.range('')).filter(([key]) => !/^(head|schedule\/|secret|reply|previews)/.test(key));
    expect(await same(copy)).toEqual(await same(workspace));
    expect(heading.name).toBe('Курсы');
    expect(copy.head.replica).not.toBe(workspace.head.replica);
    expect(await listSchedules(copy)).toEqual([{ ...(await listSchedules(workspace))[0], active: false }]);
  });
});

test('a backup of format 1 opens whole, and stays a sample', async () => {
  const { workspace } = await restored(FIXTURE);
  expect(workspace.head.sample).toBe(true);
  expect(await tableRows(workspace, 'Desk')).toEqual([['Tokyo', 'JPY']]);
  expect((await tableRows(workspace, 'CurrencyRate'))[4].slice(0, 5)).toEqual([
    'JPY',
    'RUB',
    '2025-01-12',
    '2025-01-12',
    '0.535292'
  ]);
  expect((await rowHistory(workspace, 'Currency', 4).next()).value.after).toEqual({ name: 'Yen' });
  expect(await listSchedules(workspace)).toMatchObject([{ name: 'Daily', covered: '2025-01-12', active: false }]);
});

test('a record of bytes that takes several lines comes back the same', async () => {
  const workspace = await newWorkspace();
  const bytes = new Uint8Array(1_000_003).map((_, at) => at % 251);
  await new Writer(workspace, 'hand').once((group) => group.put('bytes', bytes));
  const [copy] = await (await restored(await backupOf(workspace))).workspace.storage.read(['bytes']);
  expect(Buffer.compare(copy, bytes)).toBe(0);
});

test('a workspace with a damaged page is not backed up', async () => {
  const workspace = await newWorkspace();
  await writeRecords(workspace.storage, [['column/Currency/000000000001/name', new Uint8Array(16)]]);
  expect(await failureOf(() => backupOf(workspace))).toContain('The stored rows 1–3 of Currency are damaged');
});

test.each(['reading', 'writing', 'Cancel'])(
  'a backup that %s stops fails with that cause, and frees the lock',
  async (side) => {
    const { storage } = await newWorkspace();
    const [cause, controller] = [new Error(side), new AbortController()];
    async function read(keys) {
      if (keys.length > 1 && keys.includes('head')) {
        if (side === 'reading') throw cause;
        if (side === 'Cancel') controller.abort(cause);
      }
      return storage.read(keys);
    }
    const sink = new WritableStream({ write: () => (side === 'writing' ? Promise.reject(cause) : undefined) });
    await expect(writeBackup({ storage: { ...storage, read }, now: () => NOW }, '', sink, controller)).rejects.toBe(
      cause
    );
    (await storage.lockWrites())();
  }
);

const edited = (edit) => gzipSync(edit(gunzipSync(FIXTURE).toString()));

test.each([
  ['an empty file', Buffer.alloc(0), 'not a Loadbook backup'],
  ['a text', Buffer.from('code,name\n'), 'not a Loadbook backup'],
  ['another gzip', gzipSync('{"a":1}\n'), 'not a Loadbook backup'],
  ['one endless line', gzipSync(Buffer.alloc(5_000_000, 'a')), 'not a Loadbook backup'],
  ['a cut file', FIXTURE.subarray(0, -9), 'damaged'],
  ['a wrong checksum', Buffer.from(FIXTURE).fill(0, FIXTURE.length - 8, FIXTURE.length - 4), 'damaged'],
  ['a missing line', edited((text) => text.replace(/\["latest\/NAMES.*\n/, '')), 'damaged'],
  ['a missing page', edited((text) => text.replace('"page/Desk/', '"pages/Desk/')), 'damaged'],
  ['no head', edited((text) => text.replace('["head"', '["heads"')), 'damaged'],
  ['a newer format', edited((text) => text.replace('"format":1', '"format":3')), 'format 3']
])('%s is refused', async (_, bytes, why) => {
  expect(await failureOf(() => restored(bytes))).toContain(why);
});
