import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot, runProgram, withFolder } from './programs.js';
import { checkTable, FROM, TO } from './rates.js';

const dependencies = { 'node-red': '4.1.18', 'fast-xml-parser': '5.12.1', 'better-sqlite3': '12.11.1' };
const FOLDER = process.env.LOADBOOK_BENCH_PEERS ?? join(tmpdir(), 'loadbook-bench-peers');

/** The peers are no dependencies of the project. They are installed on first use, and kept for the next. */
export function installPeers() {
  const done = join(FOLDER, Object.values(dependencies).join('_'));
  if (existsSync(done)) return;
  console.log(`  Installing the peers in ${FOLDER}`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, 'package.json'), JSON.stringify({ private: true, dependencies }));
  execFileSync('npm', ['install', '--no-audit', '--no-fund', '--loglevel', 'error'], { cwd: FOLDER, stdio: 'inherit' });
  writeFileSync(done, '');
}

/** Gives the seconds that the job took: those that the peer prints, else those of its whole process. */
export function runPeer(name, service) {
  return withFolder(async (folder) => {
    const file = join(folder, 'rates.db');
    const { seconds, output } = await runProgram([
      fromRoot(`tests/bench/peers/${name}.js`),
      FOLDER,
      service,
      file,
      FROM,
      TO
    ]);
    const database = createRequire(join(FOLDER, 'package.json'))('better-sqlite3')(file);
    checkTable(name, database.prepare('SELECT * FROM rate').raw().all().map(String));
    database.close();
    return Number(output) || seconds;
  });
}
