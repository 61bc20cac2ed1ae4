<script lang="ts">
  import { message } from '$lib/messages/message';
  import Dialog from '../common/Dialog.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { t, words } from '../preferences.svelte';
  import type { Answer, Question } from './question.svelte';
  import { getWorkspace } from './workspace-context';

  let { question, answer }: { question: Question; answer(answer: Answer): void } = $props();
  const workspace = getWorkspace();
</script>

{#snippet list(title: string, items: string[])}
  <div>
    <h3 class="muted small">{title}</h3>
    <ul>
      {#each items as item, index (index)}<li>{item}</li>{:else}<li class="muted">{t('review.none')}</li>{/each}
    </ul>
  </div>
{/snippet}

<Dialog title={t('reach' in question ? 'review.title' : 'page.resume')} onclose={() => answer(undefined)}>
  {#if 'reach' in question}
    {const { origins, tables, secrets, scripts } = $derived(question.reach)}
    <p>{t('review.lead')}</p>
    {@render list(t('review.origins'), origins)}
    {@render list(
      t('review.tables'),
      tables.map((id) => words(workspace.tableName(id)))
    )}
    {#if secrets.length > 0}{@render list(t('review.secrets'), secrets)}{/if}
    {#if scripts}<p class="muted small">{t('review.scripts')}</p>{/if}
  {:else}
    <p>
      <Sentence
        of={message(question.doubt.skippable ? 'resume.inDoubt' : 'resume.inDoubtNeeded', {
          what: question.doubt.what
        })}
      />
    </p>
  {/if}
  {#snippet actions()}
    <button type="button" class="button" onclick={() => answer(undefined)}>{t('app.cancel')}</button>
    {#if 'doubt' in question && question.doubt.skippable}
      <button type="button" class="button" onclick={() => answer('skip')}>{t('page.skipCall')}</button>
    {/if}
    <button type="button" class="button primary" onclick={() => answer('go')}>
      {t('reach' in question ? 'review.allow' : 'page.repeatCall')}
    </button>
  {/snippet}
</Dialog>

<style>
  h3 {
    font-weight: 500;
  }
  ul {
    padding: 0;
    font-weight: 500;
    list-style: none;
    overflow-wrap: anywhere;
  }
</style>
