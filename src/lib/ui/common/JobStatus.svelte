<!-- @component A job's progress with Cancel, or why it failed. -->
<script lang="ts">
  import Notice from './Notice.svelte';
  import { t } from '../preferences.svelte';
  import type { Job } from './job.svelte';

  let { job, label }: { job: Job; label: string } = $props();
</script>

{#if job.progress}
  {const { done, total } = $derived(job.progress)}
  <div class="row small">
    <progress aria-label={label} max={total || 1} value={done}></progress>
    <span class="muted figures">{t('job.progress', { done, total })}</span>
    <button type="button" class="button quiet" onclick={() => job.cancel()}>{t('app.cancel')}</button>
  </div>
{:else if job.error}
  <div class="failure"><Notice reveal of={job.error} /></div>
{/if}

<style>
  progress {
    width: 110px;
  }
  .failure {
    flex-basis: 100%;
  }
</style>
