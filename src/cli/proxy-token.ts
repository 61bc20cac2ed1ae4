import { randomBytes } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/**
 * This user's token for the proxy. It is made once and kept in a file that only they can read, so that bookmarks and
 * open tabs outlive a restart. Where that cannot be written, it lasts as long as the process.
 */
export async function keptToken(env: NodeJS.ProcessEnv): Promise<string> {
  const file = join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'loadbook', 'proxy-token');
  const kept = (await readFile(file, 'utf8').catch(() => '')).trim();
  if (/^[\da-f]{32}$/.test(kept)) return kept;
  const token = randomBytes(16).toString('hex');
  await mkdir(dirname(file), { recursive: true, mode: 0o700 })
    .then(() => writeFile(file, `${token}\n`, { mode: 0o600 }))
    .catch(() => undefined);
  return token;
}
