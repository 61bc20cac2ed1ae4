import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { command, days } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { LOADBOOK } from '../../support/servers';

const LOAD = ['run', 'cbr-rates', '--sample', ...days('2025-01-01', '2025-01-31')];

test('an export that its file has no room for fails', () => {
  const { root } = temporaryFolder();
  const limited = (blocks) =>
    spawnSync(
      'sh',
      [
        '-c',
        `ulimit -f ${blocks}; "$@" > out.csv`,
        'sh',
        process.execPath,
        LOADBOOK,
        ...LOAD,
        '--export',
        'CurrencyRate'
      ],
      {
        cwd: root,
        env: { ...process.env, LC_ALL: 'C' },
        encoding: 'utf8'
      }
    );
  expect(limited(1)).toMatchObject({ status: 1, stderr: expect.stringContaining('Cannot write standard output') });
  expect(limited(1000).status).toBe(0);
});

test('a damaged workspace file is named as such and left as it is, and so is its backup', async () => {
  const { root, path } = temporaryFolder();
  const loadbook = (...args) => command(args, { cwd: root });
  await loadbook(...LOAD, '--workspace', 'whole.db');
  await loadbook('backup', 'good.gz', '--workspace', 'whole.db');
  const [whole, backup] = [readFileSync(path('whole.db')), readFileSync(path('good.gz'))];
  const refused = (name) => ({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(`${name} is .*damaged.*loadbook restore`)
  });

  for (const size of [0, 100, whole.length - 4096, whole.length - 10]) {
    const name = `cut-${size}.db`;
    copyFileSync(path('whole.db'), path(name));
    truncateSync(path(name), size);
    expect(await loadbook('backup', 'good.gz', '--workspace', name)).toMatchObject(refused(name));
    expect(await loadbook(...LOAD, '--workspace', name, '--export', 'CurrencyRate')).toMatchObject(refused(name));
    expect(readFileSync(path(name)).equals(whole.subarray(0, size))).toBe(true);
  }
  const inRows = whole.lastIndexOf('"encoding":"days"');
  writeFileSync(path('holed.db'), Buffer.from(whole).fill(0, inRows, inRows + 8));
  expect(await loadbook('backup', 'good.gz', '--workspace', 'holed.db')).toMatchObject(refused('holed.db'));
  expect(readFileSync(path('good.gz')).equals(backup)).toBe(true);
});
