import { digest } from '$lib/core/digest';
import { secretKey, type RotateSecret, type Secret } from '$lib/io/http/secrets/secret';
import { LockFiles } from '$lib/store/backends/sqlite-lock';
import { HomeFile } from './home';

/**
 * The command cannot change its environment, so a refresh token's successor is kept in a file that is named by the
 * digest of the token in the environment. A new token there starts afresh.
 */
export function rotationInHome(secrets: readonly Secret[], env: NodeJS.ProcessEnv): RotateSecret {
  return async (name, use) => {
    const { value } = secrets.find((each) => each.name === secretKey(name))!;
    const file = new HomeFile(`refresh-token-${(await digest(value)).slice(0, 32)}`, env);
    // Before the token is spent, so that it is not spent where its successor cannot be kept.
    await file.makeFolder();
    const release = await new LockFiles(file.path).claim('renewal');
    try {
      const current = (await file.read()) ?? value;
      const next = await use(current);
      if (next !== current) await file.write(next);
    } finally {
      release();
    }
  };
}
