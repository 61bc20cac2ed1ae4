<!-- @component A notebook's variables. `set` takes a path from the top of the notebook. -->
<script lang="ts">
  import Library from '@lucide/svelte/icons/library';
  import Plus from '@lucide/svelte/icons/plus';
  import type { NotebookDraft } from '$lib/notebook/draft';
  import { message } from '$lib/messages/message';
  import type { Path } from '$lib/core/documents/document';
  import Menu from '../../common/Menu.svelte';
  import Sentence from '../../common/Sentence.svelte';
  import { engine, Query } from '../../engine.svelte';
  import { getSession } from '../session/session.svelte';
  import { t, words } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import OrderedList from '../branch/OrderedList.svelte';
  import VariableFields from './VariableFields.svelte';

  let { notebook, set }: { notebook: NotebookDraft; set(path: Path, value: unknown): void } = $props();
  const workspace = getWorkspace();
  const session = getSession();
  const entries = $derived(notebook.variables ?? []);
  const nameOf = (entry: (typeof entries)[number]): string => ('use' in entry ? entry.use : entry.id);
  const taken = $derived(entries.map(nameOf));
  const view = new Query(
    () => {
      const { id, start } = notebook;
      return engine.call('variablesView', workspace.id, { id, start, variables: $state.snapshot(entries) });
    },
    { live: true }
  );
  const offered = $derived(view.value?.library.filter(({ id }) => !taken.includes(id)) ?? []);

  const add = (entry: unknown): void => set(['variables'], [...entries, entry]);

  async function rename(index: number, to: string): Promise<void> {
    const from = taken[index];
    const declare = (): void => void (taken[index] === from && set(['variables', index, 'id'], to));
    if (to !== from) await session.document.rename({ from, to }, declare);
  }

  function addOwn(): void {
    let number = 1;
    const former = entries.flatMap((entry) => ('id' in entry ? (entry.keptAs ?? []) : []));
    while ([...taken, ...former].includes(`VAR_${number}`)) number++;
    add({ id: `VAR_${number}`, type: 'integer' });
  }
</script>

<div class="stack">
  {#if entries.length === 0}<p class="small muted"><Sentence of={message('variable.none')} /></p>{/if}
  <OrderedList items={entries} {nameOf} onchange={(items) => set(['variables'], items)}>
    {#snippet children(entry, index)}
      <VariableFields
        {entry}
        view={view.value?.entries[index]}
        timeZone={notebook.timeZone ?? 'UTC'}
        set={(key, value) => set(['variables', index, key], value)}
        rename={(to) => rename(index, to)}
      />
    {/snippet}
  </OrderedList>
  <div class="row">
    <button type="button" class="button" onclick={addOwn}><Plus size={15} />{t('variable.add')}</button>
    {#if offered.length > 0}
      <Menu
        class="button"
        label={t('variable.use')}
        items={offered.map(({ id, name }) => ({ label: words(name), hint: id, run: () => add({ use: id }) }))}
      >
        <Library size={15} />{t('variable.use')}
      </Menu>
    {/if}
  </div>
</div>
