<!-- @component Opens a notebook file. It shows only when it has a question or an error. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { goto } from '$app/navigation';
  import { message, type Label, type Message } from '$lib/messages/message';
  import { reasonOf } from '$lib/model/error';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { links } from '../links';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from './workspace-context';

  let { file, onclose }: { file: File; onclose(): void } = $props();
  const workspace = getWorkspace();
  let taken = $state.raw<Label>();
  let error = $state.raw<Message>();

  async function open(ifTaken?: 'replace' | 'copy'): Promise<void> {
    [taken, error] = [undefined, undefined];
    try {
      const imported = await engine.call('importNotebook', workspace.id, file, ifTaken);
      if ('taken' in imported) taken = imported.taken;
      else await goto(links.notebook(workspace.id, imported.id));
    } catch (failure) {
      error = reasonOf(failure);
    }
  }

  onMount(() => void open());
</script>

{#if error}
  <Notice of={error}><button class="button" onclick={onclose}>{t('app.dismiss')}</button></Notice>
{:else if taken !== undefined}
  <Notice tone="warn" of={message('app.taken', { file: file.name, name: taken })}>
    <div class="row">
      <button class="button" onclick={() => open('replace')}>{t('app.replace')}</button>
      <button class="button" onclick={() => open('copy')}>{t('app.keepBoth')}</button>
      <button class="button" onclick={onclose}>{t('app.dismiss')}</button>
    </div>
  </Notice>
{/if}
