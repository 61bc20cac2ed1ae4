import { viewAfter, type IdChange } from '$lib/core/types/id-change';
import type { View } from '$lib/core/views/view';
import type { ListedView } from '$lib/store/repositories/views';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { engine, Query } from '../engine.svelte';
import { sameView } from './view-edits';

/** Stands for the table as it is, with no saved view. */
export const WHOLE_TABLE = '';

interface Choice {
  id?: string;
  edited?: View;
  /** How many of the table's changes of ids came before `edited`. */
  since?: number;
}

/** The view that a table's page shows. The choice, and changes not yet saved, last as long as the tab. */
export class OpenView {
  readonly saved: Query<ListedView[]>;
  readonly #idChanges: Query<IdChange[]>;
  readonly #key: string;
  #choice = $state.raw<Choice>({});
  /** A view that was just saved, which is shown until the list that lacked it is read again. */
  #stored = $state.raw<{ view: View; list?: ListedView[] }>();

  constructor(
    readonly workspace: WorkspaceId,
    readonly table: string
  ) {
    this.#key = `loadbook/view/${workspace}/${table}`;
    this.#choice = JSON.parse(sessionStorage.getItem(this.#key) ?? '{}') as Choice;
    this.#idChanges = new Query(() => engine.call('idChangesOf', workspace, table), { live: true });
    this.saved = new Query(() => engine.call('savedViews', workspace, table), { live: true });
  }

  /** Until one is chosen, it is the one that the table ships with. */
  readonly current = $derived.by(() =>
    this.saved.value?.find(({ id, origin }) =>
      this.#choice.id === undefined ? origin !== 'own' : id === this.#choice.id
    )
  );
  readonly view: View = $derived.by(() => {
    const stored = this.#stored?.list === this.saved.value ? this.#stored?.view : undefined;
    const { edited, since } = this.#choice;
    if (edited) return (this.#idChanges.value ?? []).slice(since).reduce(viewAfter, edited);
    return stored ?? this.current?.view ?? {};
  });
  readonly changed = $derived.by(() => !sameView(this.view, this.current?.view ?? {}));

  choose(id: string, edited?: View): void {
    [this.#choice, this.#stored] = [{ id, edited, since: this.#idChanges.value?.length }, undefined];
    sessionStorage.setItem(this.#key, JSON.stringify(this.#choice));
  }

  edit(view?: View): void {
    this.choose(this.current?.id ?? WHOLE_TABLE, view);
  }

  async save(name: ListedView['name'], id?: string): Promise<void> {
    const { view } = this;
    this.choose(await engine.call('saveView', this.workspace, this.table, { id, name, view }));
    this.#stored = { view, list: this.saved.value };
  }

  async remove({ id }: ListedView): Promise<void> {
    await engine.call('deleteView', this.workspace, this.table, id);
    this.choose(id);
  }
}
