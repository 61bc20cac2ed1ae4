<!-- @component Opens a notebook file. It shows only when it has a question or an error. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { goto } from '$app/navigation';
  import { message } from '$lib/messages/message';
  import type { Imported } from '$lib/services/notebooks/notebook-files';
  import { Attempt } from '../common/attempt.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { links } from '../links';
  import { t } from '../preferences.svelte';
  import TroubleList from '../types/TroubleList.svelte';
  import { getWorkspace } from '../workspace-context';

  let { file, onclose }: { file: File; onclose(): void } = $props();
  const workspace = getWorkspace();
  const attempt = new Attempt();
  let clash = $state.raw<Exclude<Imported, { id: string }>>();

  function open(choice?: 'update' | 'keep' | 'both'): void {
    clash = undefined;
    void attempt.run(async () => {
      const imported = await engine.call('importNotebook', workspace.id, file, choice);
      if ('id' in imported) await goto(links.notebook(workspace.id, imported.id));
      else clash = imported;
    });
  }

  onMount(() => open());
</script>

{#if attempt.error}
  <Notice of={attempt.error}><button class="button" onclick={onclose}>{t('app.dismiss')}</button></Notice>
{:else if clash}
  {const { taken, differing, broken } = $derived(clash)}
  {const differs = $derived(message('app.differing', { file: file.name, ids: differing.join(', ') }))}
  <Notice tone="warn" of={taken === undefined ? differs : message('app.taken', { file: file.name, name: taken })}>
    {#if taken !== undefined && differing.length > 0}<p>
        {t('app.differing', { file: file.name, ids: differing.join(', ') })}
      </p>{/if}
    {#if broken.length > 0}
      <p>{t('types.replacingBreaks')}</p>
      <TroubleList troubles={broken} />
    {/if}
    {#if differing.length > 0}<p>{t('import.bothText')}</p>{/if}
    <div class="row">
      <button class="button" onclick={() => open('update')}>
        {t(taken === undefined ? 'app.takeFile' : 'app.replace')}
      </button>
      <button class="button" onclick={() => open('both')}>{t('app.keepBoth')}</button>
      {#if taken === undefined}<button class="button" onclick={() => open('keep')}>{t('app.keepOwn')}</button>{/if}
      <button class="button" onclick={onclose}>{t('app.dismiss')}</button>
    </div>
  </Notice>
{/if}
