import { draftOf, readDraft } from '$lib/notebook/draft';
import { mistakesIn } from '$lib/notebook/mistakes';
import { Renaming } from '$lib/notebook/renaming/definitions';
import { followRenames, type Followed } from '$lib/notebook/renaming/notebook';
import { renamer, type RenameObstacle } from '$lib/cells/names';
import { message } from '$lib/messages/message';
import { entries, same, texts } from '$lib/core/documents/rewrite';
import { sameData } from '$lib/core/same-data';
import type { TypeDefinition } from '$lib/core/types/type-definition';
import { withRenames, type Renames } from '$lib/core/types/type-edits';
import { plannedDraft, supposedSources, withCarried, type SupposedSources } from '../notebooks/bundle';
import type { Consequences } from './consequences';
import { NOTEBOOKS } from '$lib/store/repositories/notebooks';
import { resumeRefusal } from '../runs/resume';
import { findRuns, runsWithCheckpoint } from '$lib/store/repositories/run-list';
import { DEFINITIONS, RUNS } from '$lib/store/repositories/runs';
import { renamesIn } from './type-change';
import { rewrittenRejected } from '$lib/store/repositories/rejected';

/** The types, the library and the notebooks as they will be. */
export function sourcesAfter({ workspace, after, notebooks }: Consequences): SupposedSources {
  return supposedSources(workspace, after, notebooks);
}

/** Carries renames into every stored notebook, and plans each against the old types and the new. */
export async function followInNotebooks(consequences: Consequences): Promise<void> {
  const { workspace, after, rekeyed } = consequences;
  const stored = await NOTEBOOKS.list(workspace);
  const starts = new Map(stored.map(({ id, source }) => [id, draftOf(source).start]));
  const renaming = new Renaming(
    workspace,
    (type) => consequences.renamesOf(type),
    (type) => consequences.idsOf(type),
    starts
  );
  const followed = new Map<string, Followed>();
  for (const record of consequences.renames.size > 0 ? stored : []) {
    const result = followRenames(record.source, renaming);
    followed.set(record.id, result);
    consequences.notebooks.set(record.id, result.source);
    consequences.rewrite(NOTEBOOKS, record.id, record, { ...record, source: result.source });
  }

  for (const { id, source: old } of stored) {
    const { source = old, obstacles = [], restores = false } = followed.get(id) ?? {};
    const [was, will] = [await plannedDraft(workspace, old), await plannedDraft(sourcesAfter(consequences), source)];
    const user = { kind: 'notebook', id, name: was.name || id } as const;
    if (source !== old) consequences.followed.push(user);
    if (restores) consequences.cautions.push(message('renaming.restores', { name: user.name }));
    const now = workspace.now();
    consequences.compare(
      user,
      await mistakesIn(was, workspace, now),
      await mistakesIn(will, after, now, { rekeyed }),
      obstacles
    );
  }
  if (followed.size > 0) await followInRuns(consequences, followed);
}

/** Earlier runs are run again, and their rejected rows replayed, through the notebook as it is then. */
async function followInRuns(consequences: Consequences, followed: ReadonlyMap<string, Followed>): Promise<void> {
  const { workspace, change } = consequences;
  const ofTable = !workspace.types.get(change.definition.id).starts;
  const outdated = new Map<string, boolean>();
  const checkpointed = await runsWithCheckpoint(workspace);
  let stopped = 0;
  for await (const run of findRuns(workspace)) {
    if (run.status === 'running') continue;
    const renames = consequences.renamesOf(run.type);
    const parameters = entries(
      texts((name) => renames.get(name) ?? name),
      same
    )(run.parameters);
    // A run has its own copy of its start type, but not of the tables.
    const resumable = ofTable && !resumeRefusal(run) && checkpointed.has(run.id);
    if (resumable && !outdated.has(run.definition)) {
      const { source } = (await DEFINITIONS.read(workspace, run.definition))!;
      outdated.set(run.definition, followInBundle(consequences, source).differs);
    }
    const ends = Boolean(resumable && outdated.get(run.definition));
    if (ends) stopped++;
    if (ends || !sameData(parameters, run.parameters)) {
      const record = (await RUNS.read(workspace, run.id))!;
      consequences.rewrite(RUNS, run.id, record, { ...record, parameters, ...(ends && { outdated: true }) });
    }

    const renamed = await rewrittenRejected(workspace, run.id, (batch) => {
      const { fields = [], attributes = [] } = followed.get(batch.notebook)?.scopes.get(batch.cell) ?? {};
      const columns = batch.columns.map((column) => ({ ...column, name: renamer(fields)(column.name) }));
      return { ...batch, columns, parameters: entries(texts(renamer(attributes)), same)(batch.parameters) };
    });
    consequences.writes.push(renamed);
  }
  if (stopped > 0) consequences.cautions.push(message('renaming.endsRuns', { count: stopped }));
}

export interface FollowedBundle {
  source: string;
  obstacles: RenameObstacle[];
  /** Whether more has changed than its copies of types. */
  differs: boolean;
  /** Those of its own start type. */
  renames: Renames;
}

/** Carries renames into a text that has its own start types, library and called notebooks, as a published version has. */
export function followInBundle(consequences: Consequences, bundle: string): FollowedBundle {
  const { workspace, after, change } = consequences;
  const { notebook: root } = readDraft(bundle);
  const all = [root, ...Object.values(root.library.notebooks).map((source) => readDraft(source).notebook)];
  const isOwn = ({ id }: TypeDefinition): boolean => !workspace.types.has(id) || workspace.types.get(id).starts;
  const types = workspace.types.with(all.flatMap((notebook) => notebook.types).filter(isOwn));
  const renamesOf = (type: string): Renames => {
    const renames = [...renamesIn(types, type, change.definition.id, consequences.renames)];
    return new Map(renames.filter(([old]) => types.get(type).attributes.some(({ name }) => name === old)));
  };
  const idsOf = (type: string): string[] => (isOwn({ id: type }) ? [] : consequences.idsOf(type));
  const starts = new Map(all.map(({ id, start }) => [id, start]));
  const result = { obstacles: [] as RenameObstacle[], differs: false };

  const follow = (text: string): string => {
    const { library, types: copies } = readDraft(text).notebook;
    const renaming = new Renaming({ types, library }, renamesOf, idsOf, starts);
    const { source, obstacles } = followRenames(text, renaming);
    const notebooks = entries(same, texts(follow))(library.notebooks);
    const renamed = renaming.library();
    result.obstacles.push(...obstacles);
    result.differs ||= source !== text || obstacles.length > 0 || !sameData(renamed, library);
    const copyOf = (copy: TypeDefinition): TypeDefinition => {
      if (!isOwn(copy)) return consequences.redefines(copy.id) ? after.types.definition(copy.id) : copy;
      const omit = copy.omit?.map((name) => renamesOf(copy.parent!).get(name) ?? name);
      const own = renaming.attributesOf(copy.id).map(({ now, to }) => ({ name: now, to }));
      return renaming.type({ ...withRenames(copy, renamesOf(copy.id)), omit }, own);
    };
    return withCarried(source, { types: copies.map(copyOf), library: { ...renamed, notebooks } });
  };
  const source = follow(bundle);
  return { ...result, source, renames: renamesOf(root.start) };
}
