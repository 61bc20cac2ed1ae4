<script lang="ts">
  import { Attempt } from '../common/attempt.svelte';
  import CodeEditor from '../common/CodeEditor.svelte';
  import Confirm from '../common/Confirm.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Field from '../common/Field.svelte';
  import Loaded from '../common/Loaded.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { moment } from '../times';
  import { getWorkspace } from '../workspace-context';

  let { notebook, publish, onclose }: { notebook: string; publish(): Promise<void>; onclose(): void } = $props();
  const { id } = getWorkspace();
  const versions = new Query(() => engine.call('notebookVersions', id, notebook), { live: true });
  let chosen = $state<number>();
  const shown = $derived(chosen ?? versions.value?.[0]?.number);
  const text = new Query(async () => (shown ? engine.call('versionText', id, notebook, shown) : ''));
  const attempt = new Attempt();
  let restoring = $state(false);

  async function restore(number: number): Promise<void> {
    await engine.call('restoreVersion', id, notebook, number);
    onclose();
  }
</script>

<Dialog title={t('version.list')} width={760} {onclose}>
  <p class="muted">{t('version.listText')}</p>
  <Loaded query={versions}>
    {#snippet children(all)}
      {#if shown}
        <Field label={t('version.shown')}>
          {#snippet children(control)}
            <select {...control} bind:value={() => shown, (number) => (chosen = number)}>
              {#each all as { number, publishedAt } (number)}
                <option value={number}>{t('version.number', { number })} · {moment(publishedAt)}</option>
              {/each}
            </select>
          {/snippet}
        </Field>
        <CodeEditor
          value={text.value ?? ''}
          label={t('version.number', { number: shown })}
          language="yaml"
          readonly
          lines={12}
        />
      {:else}<p>{t('version.empty')}</p>{/if}
    {/snippet}
  </Loaded>
  {#if attempt.error}<Notice of={attempt.error} />{/if}
  {#snippet actions()}
    {#if shown}<button type="button" class="button" onclick={() => (restoring = true)}>{t('version.restore')}</button>
    {:else}
      <button type="button" class="button primary" onclick={() => attempt.run(publish)}>
        {t('version.publish')}
      </button>
    {/if}
  {/snippet}
</Dialog>
{#if restoring && shown}
  <Confirm
    title={t('version.restore')}
    action={t('version.confirmRestore', { number: shown })}
    onconfirm={() => restore(shown)}
    onclose={() => (restoring = false)}
  >
    <p>{t('version.restoreText')}</p>
  </Confirm>
{/if}
