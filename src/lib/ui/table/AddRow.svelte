<script lang="ts">
  import type { Entries } from '$lib/engine/form';
  import type { Violation } from '$lib/engine/row-rules';
  import { reasonOf } from '$lib/model/error';
  import Loaded from '../common/Loaded.svelte';
  import { engine, Query } from '../engine.svelte';
  import Fields from '../forms/Fields.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../shell/workspace-context';

  let { table, onclose }: { table: string; onclose(): void } = $props();
  const workspace = getWorkspace();
  const form = new Query(() => engine.call('rowForm', workspace.id, table));
  let entries: Entries = $derived(form.value?.defaults ?? {});
  let violations = $state.raw<Violation[]>([]);
  let saving = $state(false);
  let dialog: HTMLDialogElement;

  $effect(() => void (form.settled && dialog.showModal()));

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    saving = true;
    violations = await engine
      .call('enterRow', workspace.id, table, entries)
      .catch((error) => [{ fields: [], message: reasonOf(error) }]);
    saving = false;
    if (violations.length === 0) dialog.close();
  }
</script>

<dialog bind:this={dialog} {onclose} aria-label={t('table.add')}>
  <form onsubmit={save} novalidate>
    <h2>{t('table.add')} <span class="muted">· {words(workspace.tableName(table))}</span></h2>
    <Loaded query={form}>
      {#snippet children({ fields })}
        <Fields {fields} {entries} {violations} onchange={(changed) => (entries = changed)} />
      {/snippet}
    </Loaded>
    <div class="row">
      <button type="button" class="button" onclick={() => dialog.close()}>{t('app.cancel')}</button>
      <button class="button primary" disabled={saving}>{t('table.save')}</button>
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: min(420px, 94vw);
    padding: 20px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--page);
    box-shadow: 0 20px 60px #0003;
    color: inherit;
  }
  dialog::backdrop {
    background: #0005;
  }
  form {
    display: grid;
    gap: 12px;
  }
  h2 {
    font-size: 16px;
    font-weight: 600;
  }
  .row {
    justify-content: end;
    margin-top: 6px;
  }
</style>
