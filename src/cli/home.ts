import { access, constants, mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fail } from '$lib/core/error';
import { codeOf } from '../server/connection';
import { writeWhole } from './whole-file';

/** A file in which the command remembers something for this user, whatever the workspace. */
export class HomeFile {
  readonly #folder: string;
  readonly path: string;

  constructor(name: string, env: NodeJS.ProcessEnv) {
    this.#folder = env.LOADBOOK_HOME || join(homedir(), '.loadbook');
    this.path = join(this.#folder, name);
  }

  /** Undefined if there is no such file. */
  async read(): Promise<string | undefined> {
    return readFile(this.path, 'utf8').catch((error) =>
      /^(ENOENT|ENOTDIR)$/.test(codeOf(error))
        ? undefined
        : fail('cli.cannotRead', { path: this.path, detail: codeOf(error) })
    );
  }

  /** Only this user can read it. */
  async write(text: string): Promise<void> {
    await this.makeFolder();
    await writeWhole(this.path, (sink) => new Blob([text]).stream().pipeTo(sink), 0o600);
  }

  async makeFolder(): Promise<void> {
    try {
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      await access(this.#folder, constants.W_OK);
    } catch (error) {
      fail('cli.cannotWrite', { path: this.path, detail: codeOf(error) });
    }
  }
}
