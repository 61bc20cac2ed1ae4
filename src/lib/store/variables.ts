import type { KeptValues } from '$lib/engine/run-record';
import type { Value } from '$lib/model/value';
import type { CommitGroup } from './commit-group';
import type { Workspace } from './workspace';

/** The value of a variable that is kept between runs, and the run that wrote it. */
export type StoredVariable = KeptValues[string] & { writer: string };

/** What each variable that a run wrote held before it, by the variable's key. Null is no value. */
type Earlier = Record<string, StoredVariable | null>;

export const variableRecord = (key: string): string => `variable/${key}`;
const earlierVariables = (run: string): string => `kept/${run}`;

export async function readKept(workspace: Workspace, keys: readonly string[]): Promise<Record<string, StoredVariable>> {
  if (keys.length === 0) return {};
  const texts = await workspace.storage.read(keys.map(variableRecord));
  return Object.fromEntries(keys.flatMap((key, at) => (texts[at] ? [[key, JSON.parse(texts[at])]] : [])));
}

/** Writes the kept variables of one run, with what is needed to undo that. */
export class VariableWriter {
  #earlier?: Earlier;
  /** The keys written in the open group, whose stored values are out of date. */
  #written = { revision: 0, keys: new Set<string>() };

  constructor(
    readonly workspace: Workspace,
    readonly run: string
  ) {}

  async put(group: CommitGroup, values: KeptValues): Promise<void> {
    const { workspace, run } = this;
    const { revision } = group.head;
    if (this.#written.revision !== revision) this.#written = { revision, keys: new Set() };
    const earlier = (this.#earlier ??= (await workspace.read<Earlier>(earlierVariables(run))) ?? {});
    const fresh = Object.keys(values).filter((key) => !this.#written.keys.has(key));
    const stored = await readKept(workspace, fresh);
    for (const key of fresh) {
      if (stored[key]?.writer !== run) earlier[key] = stored[key] ?? null;
      this.#written.keys.add(key);
    }
    for (const [key, value] of Object.entries(values)) group.put(variableRecord(key), { ...value, writer: run });
    group.put(earlierVariables(run), earlier);
  }
}

export interface VariableUndo {
  /** `NOTEBOOK/NAME`, or the bare name of a library variable. */
  key: string;
  now?: Value;
  /** Left out where it had no value, and goes back to its default. */
  before?: Value;
  /** Someone else has written it since, so it is left alone. */
  changedSince: boolean;
}

/** What undoing a run does to kept variables. With a group, it is also done. */
export async function undoVariables(workspace: Workspace, run: string, group?: CommitGroup): Promise<VariableUndo[]> {
  const earlier = (await workspace.read<Earlier>(earlierVariables(run))) ?? {};
  const stored = await readKept(workspace, Object.keys(earlier));
  return Object.entries(earlier).map(([key, before]) => {
    const changedSince = stored[key]?.writer !== run;
    if (!changedSince) group?.put(variableRecord(key), before);
    return { key, now: stored[key]?.value, before: before?.value, changedSince };
  });
}
