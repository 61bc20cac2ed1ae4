import type { RowId } from '$lib/core/types/table';
import type { Value } from '$lib/core/values/value';
import type { CommitGroup } from '$lib/store/commits/commit-group';
import { bucketOf } from '$lib/store/pages/row-bucket';
import type { Workspace } from '$lib/store/workspace';
import { displacedValues } from '$lib/store/repositories/sync';
import { isMarkedUndone } from '$lib/store/repositories/changes';

/** A value written in this workspace that lost a conflict. It comes back if the load that it lost to is undone. */
export interface Displaced {
  id: RowId;
  name: string;
  value: Value;
  stamp: string;
  writer: string;
}

/** The latest for each field of a page of rows. They hold only until a change of type rewrites the table. */
interface DisplacedPage {
  rewritten?: string;
  values: Displaced[];
}

const displacedOf = displacedValues<DisplacedPage>;
const fieldOf = ({ id, name }: Pick<Displaced, 'id' | 'name'>): string => `${id} ${name}`;

export type FindDisplaced = (id: RowId, name: string) => Displaced | undefined;

/** Those of these rows, but for the values of runs that have been undone. */
export async function readDisplaced(
  workspace: Workspace,
  table: string,
  ids: readonly RowId[]
): Promise<FindDisplaced> {
  const pages = await Promise.all([...new Set(ids.map(bucketOf))].map((page) => readPage(workspace, table, page)));
  const undone = new Set<string>();
  for (const writer of new Set(pages.flat().map(({ writer }) => writer)))
    if (await isMarkedUndone(workspace, writer)) undone.add(writer);
  const byField = new Map(pages.flat().flatMap((each) => (undone.has(each.writer) ? [] : [[fieldOf(each), each]])));
  return (id, name) => byField.get(fieldOf({ id, name }));
}

export async function addDisplaced(group: CommitGroup, table: string, added: readonly Displaced[]): Promise<void> {
  for (const page of new Set(added.map(({ id }) => bucketOf(id)))) {
    const all = [...(await readPage(group.workspace, table, page)), ...added.filter(({ id }) => bucketOf(id) === page)];
    const values = [...new Map(all.map((each) => [fieldOf(each), each])).values()];
    displacedOf(table).put(group, page, { rewritten: group.head.rewritten?.[table], values });
  }
}

async function readPage(workspace: Workspace, table: string, page: number): Promise<Displaced[]> {
  const stored = await displacedOf(table).read(workspace, page);
  return stored && stored.rewritten === workspace.head.rewritten?.[table] ? stored.values : [];
}
