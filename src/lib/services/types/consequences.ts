import { gained, rekeyedBy, type Mistakes, type Rekeyed } from '$lib/notebook/mistakes';
import type { RenameObstacle } from '$lib/cells/names';
import { message, type Message } from '$lib/messages/message';
import { sameData } from '$lib/core/same-data';
import type { Tables } from '$lib/core/types/table';
import type { Renames } from '$lib/core/types/type-edits';
import { renamesIn, type TypeChange } from './type-change';
import type { Use } from './uses';
import type { Workspace } from '$lib/store/workspace';
import type { Repository, Write } from '$lib/store/repositories/repository';

export interface Trouble extends Use {
  causes: Message[];
}

/** Works out what a change of type means for one kind of thing that depends on types. */
export type Follower = (consequences: Consequences) => Promise<void>;

/** What a change of type does to the rest of a workspace. Its writes are committed with the type, or not at all. */
export class Consequences {
  readonly writes: Write[] = [];
  /** The new texts of the notebooks that are rewritten, by id. */
  readonly notebooks = new Map<string, string>();
  /** What is rewritten for the new ids. */
  readonly followed: Use[] = [];
  /** What would fail, or need a person's eye, from then on. */
  readonly broken: Trouble[] = [];
  readonly blockers: Message[] = [];
  readonly cautions: Message[] = [];

  constructor(
    readonly workspace: Workspace,
    readonly after: Tables,
    readonly change: TypeChange
  ) {}

  get renames(): Renames {
    return this.change.renames ?? new Map();
  }

  renamesOf(type: string): Renames {
    const { types } = this.workspace;
    return types.has(type) ? renamesIn(types, type, this.change.definition.id, this.renames) : new Map();
  }

  redefines(type: string): boolean {
    return !sameData(this.workspace.types.definition(type), this.after.types.definition(type));
  }

  /** The attributes that a type loses. */
  removedFrom(type: string): string[] {
    const renames = this.renamesOf(type);
    const staying = this.idsOf(type).filter((id) => ![...renames.values()].includes(id));
    return this.workspace.types
      .get(type)
      .attributes.flatMap(({ name }) => (renames.has(name) || staying.includes(name) ? [] : name));
  }

  idsOf(type: string): string[] {
    const { types } = this.after;
    return types.has(type) ? types.get(type).attributes.map(({ name }) => name) : [];
  }

  get rekeyed(): Rekeyed {
    return rekeyedBy(this.workspace.types, this.after.types, (type) => this.renamesOf(type));
  }

  /** Stores a record if it has changed. The review then lists its `user`. */
  rewrite<T>(records: Repository<T>, id: string, before: T, after: T, user?: Use): void {
    if (sameData(before, after)) return;
    this.writes.push((group) => records.put(group, id, after));
    if (user) this.followed.push(user);
  }

  breaks(user: Use, causes: Message[]): void {
    if (causes.length > 0) this.broken.push({ ...user, causes });
  }

  /** Notes the mistakes that a notebook gains. What would read another value without failing refuses the change. */
  compare(user: Use, before: Mistakes, after: Mistakes, obstacles: readonly RenameObstacle[]): void {
    const distinct = [...new Map(obstacles.map((each) => [JSON.stringify(each), each])).values()];
    for (const { cause } of distinct.filter(({ misreads }) => misreads))
      this.blockers.push(message('renaming.refused', { kind: message(`uses.${user.kind}`), name: user.name, cause }));
    // An obstacle says better than the mistake that it leads to what is to be done.
    const explained = new Set(distinct.map(({ cell }) => `cell ${cell}`));
    const rest = new Map([...after].filter(([place]) => !explained.has(place)));
    this.breaks(user, [...distinct.flatMap(({ cause, misreads }) => (misreads ? [] : cause)), ...gained(before, rest)]);
  }
}
