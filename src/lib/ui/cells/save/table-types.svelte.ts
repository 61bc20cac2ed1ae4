import type { ObjectType } from '$lib/core/types/object-type';
import { engine, Query } from '../../engine.svelte';
import { words } from '../../preferences.svelte';
import { getWorkspace } from '../../workspace-context';

/** The workspace's tables, for a form that picks one. Make it while the component is set up. */
export class TableTypes {
  readonly #workspace = getWorkspace();
  readonly #query = new Query(() => engine.call('tableTypes', this.#workspace.id), { live: true });

  get options(): { value: string; label: string }[] {
    return (this.#query.value ?? []).map(({ id, label }) => ({ value: id, label: words(label) }));
  }

  get(id: unknown): ObjectType | undefined {
    return this.#query.value?.find((type) => type.id === id);
  }

  /** Also finds a table that was made a moment ago. */
  async fetch(id: string): Promise<ObjectType | undefined> {
    return this.get(id) ?? (await engine.call('tableTypes', this.#workspace.id)).find((type) => type.id === id);
  }
}
